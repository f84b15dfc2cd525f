"""A family or a club as values: members, results, standings, pads and tournaments. No clock, no I/O."""
