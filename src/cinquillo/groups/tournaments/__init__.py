"""A tournament as a value: who is in it, where they sit, and how they stand."""
