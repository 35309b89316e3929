"""Cubic's levels, weakest first."""

from cubecrown.core.level import Level

LEVELS = (
    Level("beginner", "Beginner", "Takes the lines it notices."),
    Level("intermediate", "Intermediate", "Thinks a move or two ahead."),
    Level("expert", "Expert", "Full strength."),
)
