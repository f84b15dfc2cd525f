"""All that is needed only when several servers share one database. Nothing else in the service imports it.

| module | job |
|---|---|
| `servers` | implements the `Cluster` port, and acts on what the other servers say |
| `replica` | keeps one table the same on every server that has it open |
| `shared_state` | what is stored beside such a table: who is present, and whose timer runs |
| `probes` | asks a person's pages, on whichever server, whether they are on screen |
| `peers` | what all this needs from the database. `store/cluster/` provides it |
"""
