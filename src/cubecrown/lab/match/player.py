"""What a match asks of anything that plays."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from cubecrown.core.analysis import Limit
from cubecrown.core.record import Node


@dataclass(frozen=True)
class Pace:
    """What each move may spend. `cpu_time` counts processor time, which a busy machine spares."""

    limit: Limit
    cpu_time: bool = False

    @property
    def clock(self) -> Callable[[], float]:
        return time.process_time if self.cpu_time else time.perf_counter


@dataclass(frozen=True)
class Reply:
    """A move and its cost. `imbalance` is the size of the player's score, where it gives one."""

    move: str
    seconds: float = 0.0
    nodes: int = 0
    imbalance: int | None = None


class Player(Protocol):
    def new_game(self, seed: int) -> None: ...

    def reply(self, node: Node, pace: Pace) -> Reply:
        """The move after `node`. An `EngineError` forfeits the game."""
