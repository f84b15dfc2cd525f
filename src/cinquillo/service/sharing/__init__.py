"""Bringing other people in: short codes, QR codes, and opening a game at home to the network."""
