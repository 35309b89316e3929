"""Builds Cubic's opening book, and checks what lies beyond it."""
