"""The routes behind “My games”: saved games, and files opened on the page."""
