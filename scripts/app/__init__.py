"""Builds the offline app: a static site that runs the game on the device."""
