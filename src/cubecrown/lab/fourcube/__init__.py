"""What makes and checks Fourcube's books, and the estimate that guides its solver."""
