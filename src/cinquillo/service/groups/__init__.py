"""A family's or a club's members, door, results and standings."""
