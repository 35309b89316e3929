"""The inexact search: alpha-beta to a fixed depth, over the score that random play would give."""

from typing import Annotated, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cubecrown.core.jit import Flag, array_of, ctz, helper, inline, kernel, popcount
from cubecrown.games.cubic.board import FULL
from cubecrown.games.cubic.lines import Lines, lead_of, lines_after, lines_of, scored_by, weight
from cubecrown.games.cubic.state import State, list_move, must_halt, next_cell

ByCell: TypeAlias = Annotated[NDArray[np.float64], array_of(np.float64)]

_ENDLESS = 100.0


@inline
def _expected_lines(twos: int, ones: int, clear: int, moves: int, cells: int) -> float:
    """How many of these lines a side finishes, on average, by taking `moves` of `cells` blindly."""
    one_cell = moves / max(cells, 1)
    two_cells = one_cell * (moves - 1) / max(cells - 1, 1)
    three_cells = two_cells * (moves - 2) / max(cells - 2, 1)
    return one_cell * popcount(twos) + two_cells * popcount(ones) + three_cells * popcount(clear)


@inline
def _expected_gain(lines: Lines, cells: int, plies: int) -> float:
    my_twos, my_ones, their_twos, their_ones, clear = lines
    mine = _expected_lines(my_twos, my_ones, clear, plies + 1 >> 1, cells)
    return mine - _expected_lines(their_twos, their_ones, clear, plies >> 1, cells)


@helper
def _gain(
    state: State,
    flag: Flag,
    lines: Lines,
    empty: int,
    plies: int,
    depth: int,
    alpha: float,
    beta: float,
) -> float:
    """The mover's gain looking `depth` plies ahead, or a bound if it is outside (alpha, beta)."""
    if depth == 0 or plies == 0 or must_halt(state, flag):
        return _expected_gain(lines, popcount(empty), plies)
    count, rest = 0, empty
    while rest:
        list_move(state, plies, count, ctz(rest), weight(lines, ctz(rest)))
        rest &= rest - 1
        count += 1
    for index in range(count):
        cell = next_cell(state, plies, index, count)
        after, scored = lines_after(lines, cell), scored_by(lines, cell)
        low, high = scored - beta, scored - alpha
        reply = _gain(state, flag, after, empty ^ 1 << cell, plies - 1, depth - 1, low, high)
        alpha = max(alpha, scored - reply)
        if reply <= low:
            return beta
    return alpha


@kernel
def estimate_moves(
    state: State, flag: Flag, mine: int, theirs: int, plies: int, depth: int, scores: ByCell
) -> None:
    """Fill in the likely final score after each move. Depth 1 counts no nodes and never halts."""
    lines, lead = lines_of(mine, theirs), lead_of(mine, theirs)
    empty = rest = FULL & ~(mine | theirs)
    while rest:
        cell = ctz(rest)
        rest &= rest - 1
        after, left = lines_after(lines, cell), empty ^ 1 << cell
        reply = _gain(state, flag, after, left, plies - 1, depth - 1, -_ENDLESS, _ENDLESS)
        scores[cell] = lead + scored_by(lines, cell) - reply
