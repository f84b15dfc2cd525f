"""The rules again, compiled by Numba, for playing millions of rounds. Tests check it against `game`.

Importing any module here loads Numba, which takes a second and over 100 MB.
"""
