"""What the positions of all games have in common."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar, Self

from cubecrown.core.errors import GameOverError, MoveError
from cubecrown.core.outcome import Outcome, Side

_MOVE_NUMBER = re.compile(r"(?<![\w-])\d+ ?[.)…]+")
_SPACED_JOINER = re.compile(r"(?<=\d) ?([-x×–—−]) ?(?=\d)", re.IGNORECASE)


def split_moves(text: str) -> list[str]:
    """The moves in a typed list, without its commas and move numbers."""
    text = " ".join(re.split(r"[\s,;\ufeff]+", text))
    return _SPACED_JOINER.sub(r"\1", _MOVE_NUMBER.sub(" ", text)).split()


class Position(ABC):
    """An immutable, hashable moment of a game. A move is a string; playing it gives a new value."""

    game: ClassVar[str]
    side_names: ClassVar[tuple[str, str]]
    turn: Side

    @property
    @abstractmethod
    def legal_moves(self) -> tuple[str, ...]:
        """The moves open to the side to move; empty exactly when the game is over."""

    @property
    @abstractmethod
    def outcome(self) -> Outcome | None:
        """How the rules have ended the game, or None while it goes on."""

    @property
    @abstractmethod
    def pieces(self) -> dict[str, str]:
        """What stands on each occupied cell, such as `{"1a1": "red"}` or `{"5": "black-king"}`."""

    @abstractmethod
    def __str__(self) -> str:
        """The board drawn in text."""

    def parse_move(self, text: str) -> str:
        """The standard spelling of a legal move, or a `MoveError` that says what is wrong."""
        if self.outcome is not None:
            raise GameOverError(f"the game is over ({self.outcome.reason})")
        return self._parse_move(text)

    def play(self, move: str) -> Self:
        """The position after `move`, which may be loosely written."""
        return self._after(self.parse_move(move))

    def play_all(self, moves: str) -> Self:
        """The position after a list of moves such as `"1. 11-15 23-19, 2. 8-11"`."""
        position = self
        for number, move in enumerate(split_moves(moves), 1):
            try:
                position = position.play(move)
            except MoveError as error:
                raise type(error)(f"move {number}: {error}") from None
        return position

    def resumed(self) -> Self:
        """This position with a draw by repetition or move count waived, so that play can go on."""
        return self

    @abstractmethod
    def start_tags(self) -> dict[str, str]:
        """The tags with which a record names this position as its start; none for the usual one."""

    @classmethod
    @abstractmethod
    def from_tags(cls, tags: Mapping[str, str]) -> Self:
        """The start that `start_tags` described. Other tags are ignored."""

    @abstractmethod
    def _parse_move(self, text: str) -> str:
        """`parse_move` in a game that is not over."""

    @abstractmethod
    def _after(self, move: str) -> Self:
        """The position after a legal move in standard spelling."""
