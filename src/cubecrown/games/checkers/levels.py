"""The checkers opponents, weakest first. Tom, Dick and Harry are Arthur Samuel's own names."""

from cubecrown.core.level import Level

LEVELS = (
    Level("tom", "Tom", "A friendly beginner."),
    Level("dick", "Dick", "Spots a simple two-for-one."),
    Level("harry", "Harry", "A sound club player."),
    Level("arthur", "Arthur", "Full strength."),
)
