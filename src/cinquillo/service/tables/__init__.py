"""Opening tables, playing at them, and keeping those in use in memory."""
