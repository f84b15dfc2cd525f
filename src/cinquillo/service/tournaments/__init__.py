"""A group's tournaments, and the tables or pads on which they are played."""
