"""The two sides, and how a game ends."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import Literal, TypeAlias

Result: TypeAlias = Literal["win", "draw", "loss"]


class Side(IntEnum):
    """FIRST is Red in Fourcube, X in Cubic and Black in checkers."""

    FIRST = 0
    SECOND = 1

    @property
    def other(self) -> "Side":
        return Side.FIRST if self else Side.SECOND


class Reason(StrEnum):
    """Why a game ended. The values are stored in saved games."""

    FOUR_IN_A_LINE = "four in a line"
    LINES_BLOCKED = "every line blocked"
    CUBE_FULL = "cube full"
    MOVE_LIMIT = "move limit"
    NO_MOVES = "no moves left"
    REPETITION = "threefold repetition"
    FORTY_MOVES = "40-move rule"
    RESIGNATION = "resignation"
    AGREEMENT = "agreement"
    TIME = "time"
    FORFEIT = "forfeit"
    ADJUDICATION = "adjudication"
    UNSTATED = "unstated"


@dataclass(frozen=True)
class Outcome:
    """The end of a game. `winner` is None for a draw."""

    winner: Side | None
    reason: Reason

    def result(self, side: Side) -> Result:
        """The outcome as `side` sees it."""
        if self.winner is None:
            return "draw"
        return "win" if self.winner is side else "loss"
