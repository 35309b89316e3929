"""A game record: a start, a tree of moves with comments, and a result."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Self

from cubecrown.core.outcome import Outcome
from cubecrown.core.position import Position


class Glyph(IntEnum):
    """The common marks on a move, numbered as in PDN. A record may hold other numbers too."""

    GOOD = 1
    MISTAKE = 2
    BRILLIANT = 3
    BLUNDER = 4
    INTERESTING = 5
    DUBIOUS = 6
    ONLY_MOVE = 7


@dataclass(eq=False, slots=True)
class Node:
    """A position in a record, with the move that led to it. The first child is the main line.

    `comment` follows the move; `intro` comes before a move that begins a variation.
    """

    position: Position
    move: str | None = None
    parent: "Node | None" = field(default=None, repr=False)
    children: list["Node"] = field(default_factory=list, repr=False)
    comment: str = ""
    intro: str = ""
    glyphs: list[int] = field(default_factory=list)

    def add(self, move: str) -> "Node":
        """The child reached by `move`, made if it is new. A record may go on past a draw rule."""
        position = self.position.resumed()
        move = position.parse_move(move)
        for child in self.children:
            if child.move == move:
                return child
        self.children.append(Node(position.play(move), move, self))
        return self.children[-1]

    def main_line(self) -> Iterator["Node"]:
        """The nodes after this one, following first children."""
        node = self
        while node.children:
            node = node.children[0]
            yield node

    @property
    def moves(self) -> list[str]:
        """The moves from the start of the record to here."""
        moves = []
        node = self
        while node.parent is not None and node.move is not None:
            moves.append(node.move)
            node = node.parent
        return moves[::-1]


class Record:
    """One game. `outcome` is its stated result, which may be a resignation or an agreement."""

    def __init__(self, start: Position, tags: Mapping[str, str] | None = None) -> None:
        self.root = Node(start)
        self.tags = dict(tags or {})
        self.outcome: Outcome | None = None

    @classmethod
    def from_moves(
        cls, start: Position, moves: Iterable[str], tags: Mapping[str, str] | None = None
    ) -> Self:
        """The record of these moves, with the result that the rules give at their end, if any."""
        record = cls(start, tags)
        node = record.root
        for move in moves:
            node = node.add(move)
        record.outcome = node.position.outcome
        return record

    @property
    def game(self) -> str:
        return self.root.position.game

    @property
    def players(self) -> tuple[str, str]:
        """Each side's name from the tags, or an empty string."""
        first, second = self.root.position.side_names
        return self.tags.get(first, ""), self.tags.get(second, "")

    @property
    def moves(self) -> list[str]:
        """The moves of the main line."""
        return self.end.moves

    @property
    def end(self) -> Node:
        """The last node of the main line."""
        return [self.root, *self.root.main_line()][-1]
