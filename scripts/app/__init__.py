"""Building the app: a static site that runs the game on the device."""
