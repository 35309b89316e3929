"""The thinking that a table asks of an engine. Whoever runs the table finds it a thread."""

import threading
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from cubecrown.core.analysis import Limit
from cubecrown.core.engine import Engine
from cubecrown.core.position import Position

if TYPE_CHECKING:
    from cubecrown.play.house.base import House


@dataclass(frozen=True)
class Answer:
    """The computer's decision: a move, or else one of the three other things it can do."""

    move: str | None = None
    instead: Literal["resign", "accept", "decline"] | None = None
    announcement: str | None = None
    promise: int | None = None  # it has announced that it wins in so many more moves


@dataclass(frozen=True, kw_only=True)
class Job:
    """It holds only immutable values, so a search cannot touch the table, nor the table a search.

    The table takes an answer only to the job that it would still set.
    """

    house: "House"
    serial: int
    purpose: Literal["move", "draw"]
    position: Position
    ply: int
    level: str
    limit: Limit | None
    may_resign: bool
    promise: int | None

    @property
    def full_strength(self) -> bool:
        """Whether it may take seconds. The other levels answer at once."""
        return self.purpose == "move" and self.level == self.house.game.levels[-1].name

    def run(self, engine: Engine[Any], stop: threading.Event | None = None) -> Answer:
        think = self.house.choose if self.purpose == "move" else self.house.weigh_draw
        return think(self, engine, stop)
