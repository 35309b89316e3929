"""Endgame tables. `files` and `build` can be imported without Numba."""
