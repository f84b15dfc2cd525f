"""Hints and reviews as data: reason codes and numbers, never sentences.

`assessment`, `clues` and `review` load the kernel, so a server calls them in its worker.
"""
