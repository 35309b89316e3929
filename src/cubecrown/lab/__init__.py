"""What makes and measures the engines."""
