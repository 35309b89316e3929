"""Saved games, settings and progress."""
