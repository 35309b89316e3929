"""The named strengths of a game's engine."""

from collections.abc import Sequence
from dataclasses import dataclass

from cubecrown.core.errors import OptionError, quoted


@dataclass(frozen=True)
class Level:
    """`name` is what programs pass; `title` and `blurb` are what players read."""

    name: str
    title: str
    blurb: str


def find_level(levels: Sequence[Level], name: str | int | None) -> Level:
    """The level called `name` in any letter case, or the strongest for None."""
    if name is None:
        return levels[-1]
    for level in levels:
        if level.name == str(name).strip().lower():
            return level
    names = ", ".join(level.name for level in levels)
    raise OptionError(f"unknown level {quoted(str(name))}: choose from {names}")
