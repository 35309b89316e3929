"""The checkerboard's geometry. A set of squares is an int in which square n is bit n − 1.

 .  1  .  2  .  3  .  4      Black starts on 1 to 12 and moves down.
 5  .  6  .  7  .  8  .
 .  9  . 10  . 11  . 12
13  . 14  . 15  . 16  .
 . 17  . 18  . 19  . 20
21  . 22  . 23  . 24  .
 . 25  . 26  . 27  . 28
29  . 30  . 31  . 32  .      White starts on 21 to 32 and moves up.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TypeAlias

Diagonals: TypeAlias = dict[int, list[tuple[int, int | None]]]
"""For each square, its neighbours in some directions, each with the square beyond it."""

SQUARES = range(1, 33)
PIECES_EACH = 12


def bit(square: int) -> int:
    return 1 << square - 1


def mask_of(squares: Iterable[int]) -> int:
    return sum(bit(square) for square in set(squares))


def squares_in(mask: int) -> Iterator[int]:
    """The squares of a set, ascending."""
    while mask:
        yield (mask & -mask).bit_length()
        mask &= mask - 1


def place(square: int) -> tuple[int, int]:
    """A square's row and column in the diagram above, from 0."""
    row, index = divmod(square - 1, 4)
    return row, 2 * index + 1 - row % 2


SQUARE_AT = {place(square): square for square in SQUARES}
BLACK_START = mask_of(range(1, 13))
WHITE_START = mask_of(range(21, 33))
CROWNING_ROW = (mask_of(range(29, 33)), mask_of(range(1, 5)))  # by side


def _diagonals(row_steps: tuple[int, ...]) -> Diagonals:
    return {
        square: [
            (
                SQUARE_AT[row + down, column + across],
                SQUARE_AT.get((row + 2 * down, column + 2 * across)),
            )
            for down in row_steps
            for across in (-1, 1)
            if (row + down, column + across) in SQUARE_AT
        ]
        for (row, column), square in SQUARE_AT.items()
    }


MAN_DIAGONALS = (_diagonals((1,)), _diagonals((-1,)))  # by side
KING_DIAGONALS = _diagonals((-1, 1))


def _downward_jumps() -> list[tuple[int, int, int]]:
    """The four kinds of jump down the board: the squares that one can start from, and how much
    higher in number are the square jumped and the square landed on."""
    kinds: dict[tuple[int, int], int] = defaultdict(int)
    for square, diagonals in MAN_DIAGONALS[0].items():
        for over, landing in diagonals:
            if landing:
                kinds[over - square, landing - square] |= bit(square)
    return [(starts, over, landing) for (over, landing), starts in kinds.items()]


_DOWNWARD_JUMPS = _downward_jumps()


def jumpers(down: int, up: int, prey: int, empty: int) -> int:
    """The pieces in `down` that can jump down the board, with those in `up` that can jump up."""
    found = 0
    for starts, over, landing in _DOWNWARD_JUMPS:
        jumps = starts & prey >> over
        found |= down & jumps & empty >> landing | up & (jumps & empty) << landing
    return found
