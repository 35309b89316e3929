"""Matches between engines, and what their scores mean."""
