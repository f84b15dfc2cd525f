"""Who someone is, and what is theirs: settings, history, and their several browsers."""
