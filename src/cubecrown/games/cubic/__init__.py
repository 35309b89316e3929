"""Cubic: the most threes in a row on a 3×3×3 board."""
