"""Mining puzzles from the engines' own games, and verifying them."""
