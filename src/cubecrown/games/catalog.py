"""The list of games. Everything above this layer finds a game here."""

import inspect
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from cubecrown.core.engine import Engine
from cubecrown.core.errors import OptionError, quoted
from cubecrown.core.level import Level
from cubecrown.core.position import Position
from cubecrown.games.checkers import levels as checkers_levels
from cubecrown.games.checkers.rules import Checkers
from cubecrown.games.cubic import levels as cubic_levels
from cubecrown.games.cubic.rules import Cubic
from cubecrown.games.fourcube import levels as fourcube_levels
from cubecrown.games.fourcube.rules import Fourcube


@dataclass(frozen=True)
class Game:
    title: str
    rules: type[Position]
    levels: tuple[Level, ...]

    @property
    def name(self) -> str:
        return self.rules.game

    def engine_class(self) -> type[Engine[Any]]:
        """Import the engine, which compiles it the first time and loads it from the cache later."""
        module = import_module(f"cubecrown.games.{self.name}.engine")
        engine: type[Engine[Any]] = getattr(module, f"{self.title}Engine")
        return engine


GAMES = {
    game.name: game
    for game in (
        Game("Fourcube", Fourcube, fourcube_levels.LEVELS),
        Game("Cubic", Cubic, cubic_levels.LEVELS),
        Game("Checkers", Checkers, checkers_levels.LEVELS),
    )
}


def find_game(name: str) -> Game:
    try:
        return GAMES[name.strip().lower()]
    except KeyError:
        raise OptionError(f"unknown game {quoted(name)}: choose from {', '.join(GAMES)}") from None


def open_engine(game: str, *, seed: int | None = None, **options: Any) -> Engine[Any]:
    """A new engine for the game of this name. With a seed, its choices can be repeated."""
    engine_class = find_game(game).engine_class()
    for name, value in options.items():
        try:
            inspect.signature(engine_class).bind(seed, **{name: value})
        except TypeError:
            problem = f"the {engine_class.game} engine has no option {quoted(name)}"
            raise OptionError(problem) from None
    return engine_class(seed, **options)
