"""The rules again, compiled by Numba, for playing millions of rounds. Tests check it against `game`.

`search` prepares and reads the kernel's arrays with the standard library alone, and reaches compiled code
only through `entries`. That loads Numba, which takes a second and over 100 MB; on a device, `webassembly`
stands in for it.
"""
