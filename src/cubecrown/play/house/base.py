"""What the table asks about a game beyond its rules. The answers here suit a plain game."""

import random
import threading
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar

from cubecrown.core.analysis import Limit
from cubecrown.core.engine import Engine
from cubecrown.core.outcome import Outcome, Side
from cubecrown.core.position import Position
from cubecrown.games.catalog import Game
from cubecrown.games.cube import Cube
from cubecrown.play.clocks import Clocks
from cubecrown.play.job import Answer, Job
from cubecrown.play.settings import Choice, Option, Settings
from cubecrown.play.view import Board, Route


class House(ABC):
    """One game's customs at the table. It keeps no state."""

    game: ClassVar[Game]
    sides: ClassVar[tuple[str, str]]
    options: ClassVar[tuple[Option, ...]]
    cube: ClassVar[Cube | None] = None

    asks_first: ClassVar[bool] = False  # the first game waits for the player's settings
    plays_matches: ClassVar[bool] = False
    weighs_draws: ClassVar[bool] = False
    # The commands by which a player hands the first move to the computer, and the start of each.
    openers: ClassVar[Mapping[str, Position | None]] = {}

    thinking_caption: ClassVar[str] = "Thinking…"
    winning_caption: ClassVar[str] = "The computer wins"
    draw_caption: ClassVar[str] = "Draw"
    greeting: ClassVar[str | None] = None  # said when the computer is given the first move

    @abstractmethod
    def start(self, settings: Settings, games_played: int) -> Position:
        """The start of a game, which in a match follows `games_played` others."""

    @abstractmethod
    def route(self, position: Position, move: str) -> Route:
        """`move`, which is legal in `position`, as cells."""

    @abstractmethod
    def annotate(self, board: Board, position: Position) -> Board:
        """`board` with what this game draws or explains besides pieces and moves."""

    def settings_of(self, start: Position) -> Settings:
        """The settings that describe a game brought from elsewhere."""
        return {}

    def side(self, settings: Settings) -> Side:
        """The side that the player has asked for."""
        return Side(settings.get("side") == self.sides[Side.SECOND].lower())

    def opening(self, settings: Settings, computer_opens: bool, chance: random.Random) -> list[str]:
        """Moves that are drawn by lot as a game begins."""
        return []

    def clocks(self, settings: Settings) -> Clocks | None:
        return None

    def outcome_on_time(self, position: Position) -> Outcome | None:
        """The result if the game's time has expired; None if the round must first be completed."""
        return None

    def automatic_move(self, position: Position) -> str | None:
        return None

    def limit(self, settings: Settings) -> Limit | None:
        return None

    def choose(self, job: Job, engine: Engine[Any], stop: threading.Event | None) -> Answer:
        return Answer(engine.choose(job.position, job.level, job.limit, stop=stop).move)

    def weigh_draw(self, job: Job, engine: Engine[Any], stop: threading.Event | None) -> Answer:
        return Answer(instead="decline")

    def styled(self, caption: str) -> str:
        return caption


def side_option(sides: tuple[str, str]) -> Option:
    first, second = sides
    return Option(
        name="side",
        title="You play",
        kind="choice",
        default=first.lower(),
        choices=(
            Choice(first.lower(), first, "You move first."),
            Choice(second.lower(), second, "The computer moves first."),
        ),
        restarts=True,
    )


def taken_cells(position: Position) -> dict[str, str]:
    """The refusals on a cube."""
    return {cell: f"{cell} is already taken" for cell in position.pieces}
