"""The room as values: its players, who sits with whom, and what a match does to them. No clock, no I/O."""
