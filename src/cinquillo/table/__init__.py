"""Tables: who sits where, the match they play, its pacing and its store."""
