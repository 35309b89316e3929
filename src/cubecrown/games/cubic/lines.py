"""The lines that can still score, which are all that a search needs to know of the stones.

A set of lines is an int with one bit for each of the 49. `Lines` is five such sets, seen by the
side to move. A line that is finished, or holds both marks, is in none of them.

    my_twos     X X .        their_twos    O O .        clear    . . .
    my_ones     X . .        their_ones    O . .
"""

from typing import TypeAlias

import numpy as np

from cubecrown.core.jit import helper, inline, popcount
from cubecrown.games.cubic.board import CELLS
from cubecrown.games.cubic.rules import CUBE

Lines: TypeAlias = tuple[int, int, int, int, int]
"""my_twos, my_ones, their_twos, their_ones, clear"""

LINE_CELLS = np.array(CUBE.lines)
THROUGH = np.array(
    [sum(1 << n for n, line in enumerate(CUBE.lines) if line >> cell & 1) for cell in range(CELLS)]
)


@helper
def _holding(mine: int, theirs: int, count: int) -> int:
    """The lines with `count` of my stones and none of theirs."""
    found = 0
    for line in range(len(LINE_CELLS)):
        if popcount(LINE_CELLS[line] & mine) == count and not LINE_CELLS[line] & theirs:
            found |= 1 << line
    return found


@helper
def lines_of(mine: int, theirs: int) -> Lines:
    my_twos, my_ones = _holding(mine, theirs, 2), _holding(mine, theirs, 1)
    their_twos, their_ones = _holding(theirs, mine, 2), _holding(theirs, mine, 1)
    return my_twos, my_ones, their_twos, their_ones, _holding(mine, theirs, 0)


@helper
def lead_of(mine: int, theirs: int) -> int:
    """My finished lines less theirs."""
    return popcount(_holding(mine, theirs, 3)) - popcount(_holding(theirs, mine, 3))


@inline
def count_at(some_lines: int, cell: int) -> int:
    return popcount(some_lines & THROUGH[cell])


@inline
def scored_by(lines: Lines, cell: int) -> int:
    """How many lines the mover finishes by taking `cell`."""
    return count_at(lines[0], cell)


@inline
def lines_after(lines: Lines, cell: int) -> Lines:
    """The lines once the mover has taken `cell`, as the opponent sees them."""
    my_twos, my_ones, their_twos, their_ones, clear = lines
    on = THROUGH[cell]
    twos, ones = my_twos & ~on | my_ones & on, my_ones & ~on | clear & on
    return their_twos & ~on, their_ones & ~on, twos, ones, clear & ~on


@inline
def turned(lines: Lines) -> Lines:
    """The same lines as the opponent sees them."""
    my_twos, my_ones, their_twos, their_ones, clear = lines
    return their_twos, their_ones, my_twos, my_ones, clear


@inline
def weight(lines: Lines, cell: int) -> int:
    """What `cell` is worth to whoever takes it, in quarters of a line, if coins decide the rest."""
    my_twos, my_ones, their_twos, their_ones, clear = lines
    return 2 * count_at(my_twos | their_twos, cell) + count_at(my_ones | their_ones | clear, cell)
