"""The database's side of `service/cluster/`: how several servers on one PostgreSQL hear of each other."""
