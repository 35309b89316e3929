"""The builders of the checkers engine’s network and book."""
