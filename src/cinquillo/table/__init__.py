"""A table as an immutable value. Nothing here reads a clock or does I/O: time and randomness are
passed in."""
