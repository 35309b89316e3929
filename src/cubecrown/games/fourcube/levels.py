"""Fourcube's strengths, weakest first."""

from cubecrown.core.level import Level

LEVELS = (
    Level("1", "Strength 1", "Just learning. Often overlooks a line."),
    Level("2", "Strength 2", "Blocks most threats, and plans nothing."),
    Level("3", "Strength 3", "Makes double threats."),
    Level("4", "Strength 4", "Sees short chains of threats."),
    Level("5", "Strength 5", "Sees long chains, yours as well."),
    Level("6", "Strength 6", "Full strength."),
)
