"""Floors: what a simple strategy is sure to gain, which the solver then need not search for.

A gain is the mover's future lines less the opponent's. Every floor here is a proof.
"""

from cubecrown.core.jit import ctz, helper, inline, popcount
from cubecrown.games.cubic.board import CELLS, CENTRE, FULL
from cubecrown.games.cubic.lines import Lines, lines_after, scored_by, turned, weight


@inline
def _greedy_floor(lines: Lines, rounds: int) -> int:
    """The floor for always taking the heaviest cell, when the cube will be filled.

    Count, in quarters, the gain to be expected if coins shared out the empty cells. A move shifts
    it by the cell's weight, and at the end it is the real gain. The reply weighs no more than the
    heaviest cell did, but for one quarter when both lie on one of my ones, which is then dead.
    """
    my_twos, my_ones, their_twos, their_ones, clear = lines
    mine = 2 * popcount(my_twos) + popcount(my_ones)
    theirs = 2 * popcount(their_twos) + popcount(their_ones)
    quarters = mine - theirs - min(rounds, popcount(my_ones | clear))
    return (quarters + 3) >> 2  # a gain is whole, so round up


@inline
def _blocking_floor(lines: Lines, their_moves: int) -> int:
    """The floor for only blocking: the bound of Erdős and Selfridge, counted in eighths."""
    _, _, their_twos, their_ones, clear = lines
    eighths = 4 * popcount(their_twos)
    if their_moves >= 2:
        eighths += 2 * popcount(their_ones)
    if their_moves >= 3:
        eighths += popcount(clear)
    return -(eighths >> 3)


@inline
def cells_beyond_rounds(empty: int, plies: int) -> int:
    """The cells left over if every move by the mover had a reply; -1 if there are too few."""
    return popcount(empty) - plies - (plies & 1)


@inline
def quick_floor(lines: Lines, empty: int, plies: int) -> int:
    # Granting the opponent one more move at the end cannot help the mover.
    if cells_beyond_rounds(empty, plies) <= 0:
        return _greedy_floor(lines, popcount(empty) >> 1)
    return _blocking_floor(lines, plies >> 1)


@helper
def gift_floor(lines: Lines, empty: int) -> int:
    """The floor when one cell is beyond the rounds: give the opponent the lightest, then be greedy.

    If the opponent spends a move on that cell, pretend that it took some other.
    """
    rounds = popcount(empty) >> 1
    gift = ctz(empty)
    lightest = weight(lines, gift)
    while empty:
        cell = ctz(empty)
        empty &= empty - 1
        if weight(lines, cell) < lightest:
            gift, lightest = cell, weight(lines, cell)
    theirs = turned(lines)
    return _greedy_floor(lines_after(theirs, gift), rounds) - scored_by(theirs, gift)


@inline
def mirrored(cells: int) -> int:
    """The cells opposite these through the centre: their 27 bits in reverse."""
    cells = (cells & 0x55555555) << 1 | cells >> 1 & 0x55555555
    cells = (cells & 0x33333333) << 2 | cells >> 2 & 0x33333333
    cells = (cells & 0x0F0F0F0F) << 4 | cells >> 4 & 0x0F0F0F0F
    cells = (cells & 0x00FF00FF) << 8 | cells >> 8 & 0x00FF00FF
    return ((cells & 0xFFFF) << 16 | cells >> 16) >> (32 - CELLS)


@inline
def can_mirror(mine: int, theirs: int, plies: int) -> bool:
    """Whether the mover can end up opposite every stone of the opponent's, bar the centre.

    Each line of theirs then has a twin of mine, so the game as a whole is not lost. It takes the
    last move of the game, or a cube that will be filled.
    """
    owed = mirrored(theirs & ~(1 << CENTRE)) & ~mine
    answers_all = plies & 1 == 1 or plies == popcount(FULL & ~(mine | theirs))
    return answers_all and popcount(owed) <= 1 and not owed & theirs
