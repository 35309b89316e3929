"""The compiled move generator. `bitboard` describes its positions and moves.

Each `add_` function writes moves into `moves` from index `end` on, and returns the new end.
Indices are made unsigned, which spares a test for Python's negative ones.
"""

from typing import Annotated, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cubecrown.core.jit import array_of, inline, popcount, u64
from cubecrown.games.checkers.bitboard import BOARD, forward_steps, neighbours, shifted

MAX_MOVES = 128  # twelve kings have 48 steps; the rest is room for branching jumps

Moves: TypeAlias = Annotated[NDArray[np.int64], array_of(np.int64)]


@inline
def _jumpers_towards(step: int, other: int, empty: int) -> int:
    return shifted(other, -step) & shifted(empty, -2 * step)


@inline
def jumpers(own: int, other: int, kings: int, side: int) -> int:
    """The pieces of `own` that can capture."""
    empty = BOARD & ~(own | other)
    a, b = forward_steps(side)
    ahead = _jumpers_towards(a, other, empty) | _jumpers_towards(b, other, empty)
    behind = _jumpers_towards(-a, other, empty) | _jumpers_towards(-b, other, empty)
    return own & (ahead | behind & kings)


@inline
def count_steps(own: int, other: int, kings: int, side: int) -> int:
    """How many moves `add_steps` would write."""
    empty = BOARD & ~(own | other)
    a, b = forward_steps(side)
    ahead = popcount(shifted(own, a) & empty) + popcount(shifted(own, b) & empty)
    own &= kings
    return ahead + popcount(shifted(own, -a) & empty) + popcount(shifted(own, -b) & empty)


@inline
def _add_steps_towards(step: int, pieces: int, empty: int, moves: Moves, end: int) -> int:
    targets = shifted(pieces, step) & empty
    while targets:
        target = targets & -targets
        targets ^= target
        moves[u64(end)] = target | shifted(target, -step)
        end += 1
    return end


@inline
def add_steps(own: int, other: int, kings: int, side: int, moves: Moves, end: int) -> int:
    """The moves that capture nothing. They are legal only if there are no `jumpers`."""
    empty = BOARD & ~(own | other)
    a, b = forward_steps(side)
    end = _add_steps_towards(a, own, empty, moves, end)
    end = _add_steps_towards(b, own, empty, moves, end)
    if own & kings:
        end = _add_steps_towards(-a, own & kings, empty, moves, end)
        end = _add_steps_towards(-b, own & kings, empty, moves, end)
    return end


@inline
def _landings(here: int, prey: int, empty: int, side: int, is_king: bool) -> int:
    """Where one hop from `here` can land."""
    a, b = forward_steps(side)
    landings = shifted(shifted(here, a) & prey, a) | shifted(shifted(here, b) & prey, b)
    if is_king:
        landings |= shifted(shifted(here, -a) & prey, -a) | shifted(shifted(here, -b) & prey, -b)
    return landings & empty


@inline
def _hop(so_far: int, here: int, landing: int) -> int:
    return so_far ^ here ^ landing ^ neighbours(here) & neighbours(landing)


@inline
def _add_routes(
    origin: int, other: int, empty: int, side: int, is_king: bool, moves: Moves, end: int
) -> int:
    """Every jump by one piece. Where a route forks, the other branches wait at the list's end."""
    index, so_far, here = end, 0, origin
    end += 1
    while True:
        landings = _landings(here, other & ~so_far, empty, side, is_king)
        if landings:
            while landings & landings - 1:
                branch = landings & -landings
                landings ^= branch
                moves[u64(end)] = _hop(so_far, here, branch)
                end += 1
            so_far, here = _hop(so_far, here, landings), landings
            continue
        moves[u64(index)] = so_far
        index += 1
        if index == end:
            return end
        so_far = moves[u64(index)]
        here = so_far & ~other ^ origin


@inline
def add_jumps(
    pieces: int, own: int, other: int, kings: int, side: int, moves: Moves, end: int
) -> int:
    """The captures by `pieces`, which are `jumpers`: one move for each route."""
    empty = BOARD & ~(own | other)
    while pieces:
        origin = pieces & -pieces
        pieces ^= origin
        end = _add_routes(origin, other, empty | origin, side, origin & kings != 0, moves, end)
    return end


@inline
def add_moves(own: int, other: int, kings: int, side: int, moves: Moves, end: int) -> int:
    """The legal moves."""
    pieces = jumpers(own, other, kings, side)
    if pieces:
        return add_jumps(pieces, own, other, kings, side, moves, end)
    return add_steps(own, other, kings, side, moves, end)
