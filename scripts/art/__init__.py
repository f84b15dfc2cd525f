"""Draws the decks, the avatars and the icon. Run `python -m scripts.art` from the repository root."""
