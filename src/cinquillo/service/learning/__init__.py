"""The coach, puzzles, the deal of the day and the skill score."""
