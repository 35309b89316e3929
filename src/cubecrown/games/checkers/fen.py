"""Checkers positions as PDN FEN, such as `B:WK14,24:B6,K30`."""

import re
from typing import NamedTuple

from cubecrown.core.errors import PositionError, quoted
from cubecrown.core.outcome import Side
from cubecrown.games.checkers.board import CROWNING_ROW, PIECES_EACH, SQUARES, bit, squares_in

DASHES = r"\-\u2010-\u2015\u2212"  # the hyphen and what word processors make of it, for a [set]
_LETTERS = ("B", "W")
_NAMES = ("Black", "White")
_PADDING = re.compile(r"""[\s"'\u2018-\u201e]""")
_DASH = re.compile(f"[{DASHES}]")
_ITEM = re.compile(r"(K?)([0-9]{1,3})(?:-K?([0-9]{1,3}))?")


class Placement(NamedTuple):
    """All that a FEN says, and all that must recur for a position to count as repeated."""

    black: int
    white: int
    kings: int
    turn: Side


def write_fen(placement: Placement) -> str:
    black, white = (
        ",".join(f"K{n}" if placement.kings & bit(n) else str(n) for n in squares_in(pieces))
        for pieces in (placement.black, placement.white)
    )
    return f"{_LETTERS[placement.turn]}:W{white}:B{black}"


def read_fen(text: str) -> Placement:
    """The placement that `text` describes, which must be one that the rules allow."""
    placement = read_fen_as_written(text)
    if problem := uncrowned_man(placement):
        raise PositionError(f"{problem}: make it a king")
    return placement


def read_fen_as_written(text: str) -> Placement:
    """Like `read_fen`, but lets a man stand on its crowning row, as some published problems do."""
    turn, *fields = _DASH.sub("-", _PADDING.sub("", text)).upper().strip(".:").split(":")
    if turn not in _LETTERS or sorted(field[:1] for field in fields) != list(_LETTERS):
        raise PositionError(
            f"{quoted(text)} is not a FEN: write the side to move, then each side's squares, "
            "such as B:W21,K22:B1,2"
        )
    pieces = [0, 0]
    kings = 0
    for field in fields:
        for square, is_king in _read_squares(field[1:]):
            if (pieces[0] | pieces[1]) & bit(square):
                raise PositionError(f"the FEN puts two pieces on square {square}")
            pieces[_LETTERS.index(field[0])] |= bit(square)
            kings |= bit(square) * is_king
    for name, count in zip(_NAMES, map(int.bit_count, pieces), strict=True):
        if count > PIECES_EACH:
            raise PositionError(f"{name} has {count} pieces; the most is {PIECES_EACH}")
    if not any(pieces):
        raise PositionError("the FEN has no pieces")
    return Placement(pieces[0], pieces[1], kings, Side(_LETTERS.index(turn)))


def uncrowned_man(placement: Placement) -> str | None:
    """Names a man that stands on its crowning row, if there is one."""
    for side, pieces in enumerate((placement.black, placement.white)):
        for square in squares_in(pieces & ~placement.kings & CROWNING_ROW[side]):
            return f"{_NAMES[side]}'s man on {square} is on its crowning row"
    return None


def _read_squares(field: str) -> list[tuple[int, bool]]:
    squares = []
    for item in filter(None, field.split(",")):
        match = _ITEM.fullmatch(item)
        if match is None:
            raise PositionError(f"{quoted(item)} in the FEN is not a square")
        first, last = int(match[2]), int(match[3] or match[2])
        if first not in SQUARES or last not in SQUARES or last < first:
            raise PositionError(f"{item} in the FEN is off the board: squares run from 1 to 32")
        squares += [(square, bool(match[1])) for square in range(first, last + 1)]
    return squares
