"""Work that takes time, in worker processes: the expert, the coach and users' own bots."""
