"""A table as a value. Nothing here reads a clock or does I/O: the time and the dice are handed in."""
