"""The table: seats, history, clocks and captions for a game in progress."""
