"""Turns a player's name into a player: `random`, a level with options, or a library's path."""

import random
from pathlib import Path
from typing import Any

from cubecrown.core.errors import OptionError, quoted
from cubecrown.core.level import find_level
from cubecrown.core.record import Node
from cubecrown.games.catalog import Game, open_engine
from cubecrown.lab.match.checkerboard import LibraryPlayer
from cubecrown.lab.match.player import Pace, Player, Reply

_LIBRARY_SUFFIXES = (".so", ".dll", ".dylib")


class RandomPlayer:
    def __init__(self) -> None:
        self._random = random.Random()

    def new_game(self, seed: int) -> None:
        self._random.seed(seed)

    def reply(self, node: Node, pace: Pace) -> Reply:
        return Reply(self._random.choice(node.position.legal_moves))


class LevelPlayer:
    """One of our levels, named as `arthur` or `arthur:threads=2,book=0`."""

    def __init__(self, game: Game, name: str) -> None:
        level, _, options = name.partition(":")
        self._level = find_level(game.levels, level)
        self._is_top = self._level is game.levels[-1]
        self._engine = open_engine(game.name, **_read_options(options))

    def new_game(self, seed: int) -> None:
        self._engine.reset(seed)

    def reply(self, node: Node, pace: Pace) -> Reply:
        self._engine._clock = pace.clock  # not a public option: only matches count CPU time
        # The lower levels are set by work, so they play here exactly as they do against a person.
        limit = pace.limit if self._is_top else None
        answer = self._engine.choose(node.position, self._level.name, limit)
        assert answer.move is not None
        imbalance = abs(answer.score) if answer.nodes or answer.outcome else None
        return Reply(answer.move, answer.seconds, answer.nodes, imbalance)


def is_library(name: str) -> bool:
    path = Path(name)
    return "=" not in name and (path.suffix.lower() in _LIBRARY_SUFFIXES or path.name != name)


def open_player(game: Game, name: str) -> Player:
    if name.lower() == "random":
        return RandomPlayer()
    if not is_library(name):
        return LevelPlayer(game, name)
    if game.name != "checkers":
        raise OptionError(f"an engine library can play only checkers, not {game.name}")
    return LibraryPlayer(Path(name))


def _read_options(text: str) -> dict[str, Any]:
    options = {}
    for option in filter(None, text.split(",")):
        name, equals, value = option.partition("=")
        if not equals or name in ("game", "seed"):
            raise OptionError(f"{quoted(option)} is not an engine option, written NAME=VALUE")
        options[name] = _number_or_text(value)
    return options


def _number_or_text(value: str) -> object:
    for kind in (int, float):
        try:
            return kind(value)
        except ValueError:
            continue
    return value
