"""Fourcube: four in a line on a 4×4×4 board."""
