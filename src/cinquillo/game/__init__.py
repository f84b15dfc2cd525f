"""The one rulebook. Standard library only, and no I/O."""
