"""The checkers search: fail-soft principal variation search, with reductions and verified pruning.

The contract of `_search` and `_quiesce`: a score above alpha is a lower bound, and one below beta
is an upper bound, for the side to move. If `state.stopped` is set, the score means nothing.

Pruning and reductions make estimates inexact, but never a proof: a node is called lost only when
every move was tried, and no shortcut returns a proved score that it did not get from a search. So a
lower bound of WIN − n, or an upper bound of its negative, is true under all the rules of the game.
"""

import numpy as np

from cubecrown.core.jit import helper, inline, kernel, popcount, prefetch, stop_requested, u64
from cubecrown.games.checkers.bitboard import BOARD, after
from cubecrown.games.checkers.knowledge import (
    NO_SCORE,
    estimate,
    fell_short,
    is_drawn,
    recalled_score,
    remember,
    table_score,
)
from cubecrown.games.checkers.movegen import (
    MAX_MOVES,
    Moves,
    add_jumps,
    add_steps,
    count_steps,
    jumpers,
)
from cubecrown.games.checkers.ordering import bring_forward, rank_moves, reward, take_best
from cubecrown.games.checkers.rules import QUIET_PLY_LIMIT
from cubecrown.games.checkers.scores import COUNTS_PLIES, INFINITY, MAX_ESTIMATE, PROVED, WIN
from cubecrown.games.checkers.state import MAX_PLY, State, words_at
from cubecrown.games.checkers.transposition import bucket_of, key_of, look_up, move_in

_LOG = (256 * np.log(np.arange(MAX_MOVES + 1).clip(1))).astype(np.int64)  # in 256ths
_VERIFY_DEPTH = 3  # the least at which a shallower search can stand in


@helper
def _extend_line(state: State, ply: int, move: int) -> None:
    """The best line from `ply` is now `move`, and then the line found after it."""
    length = 0
    while move:
        state.lines[ply, length] = move
        move = state.lines[ply + 1, length]
        length += 1
    state.lines[ply, length] = 0


@helper
def _add_jumps(state: State, pieces: int, own: int, other: int, kings: int, ply: int) -> int:
    side = state.side ^ ply & 1
    return add_jumps(pieces, own, other, kings, side, state.moves[:], state.first_move[ply])


@helper
def _quiesce(
    state: State, own: int, other: int, kings: int, ply: int, alpha: int, beta: int
) -> int:
    """Play out the captures, which are compulsory, and judge the position where they end."""
    state.lines[ply, 0] = 0
    if popcount(own | other) <= state.table_pieces:
        known = table_score(state, own, other, kings, ply)
        if known != NO_SCORE:
            return known
    side = state.side ^ ply & 1
    pieces = jumpers(own, other, kings, side)
    if not pieces:
        can_move = count_steps(own, other, kings, side)
        return estimate(state, own, other, kings, side) if can_move else ply - WIN

    end = _add_jumps(state, pieces, own, other, kings, ply)
    state.first_move[ply + 1], state.quiet[ply + 1] = end, 0
    best = -INFINITY
    for index in range(state.first_move[ply], end):
        move = state.moves[u64(index)]
        them, us, crowned = after(own, other, kings, move)
        state.nodes += 1
        score = -_quiesce(state, them, us, crowned, ply + 1, -beta, -max(alpha, best))
        if score > best:
            best = score
            if best >= beta:
                break
            if best > alpha:
                _extend_line(state, ply, move)
    return best


@inline
def _settled(state: State, own: int, other: int, kings: int, ply: int, depth: int) -> int:
    """Enter a node. Gives its score if a limit, a draw rule or a table decides it, or NO_SCORE."""
    state.lines[ply, 0] = 0
    if not ply:
        return NO_SCORE
    if state.depth > 1 and (
        state.nodes >= state.node_limit or stop_requested(words_at(state.flag))
    ):
        state.stopped = True
        return 0
    key, table = key_of(own, other, kings, state.side ^ ply & 1), words_at(state.table)
    state.keys[QUIET_PLY_LIMIT + ply] = key
    if is_drawn(state, own, other, kings, ply):
        return 0
    if depth > 0:
        prefetch(table, bucket_of(table, key))
        if popcount(own | other) <= state.table_pieces:
            return table_score(state, own, other, kings, ply)
    return NO_SCORE


@inline
def _list_moves(state: State, own: int, other: int, kings: int, ply: int) -> int:
    """Write this ply's moves, and return their end."""
    side = state.side ^ ply & 1
    pieces = jumpers(own, other, kings, side)
    if not ply:
        end: int = state.root_count
        for index in range(end):
            state.moves[index] = state.root_moves[index]
    elif pieces:
        end = _add_jumps(state, pieces, own, other, kings, ply)
    else:
        end = add_steps(own, other, kings, side, state.moves[:], state.first_move[ply])
    state.first_move[ply + 1] = end
    return end


@inline
def _shortcut(
    state: State, own: int, other: int, kings: int, ply: int, depth: int, beta: int
) -> tuple[int, int]:
    """For a null window: a score to return at once, or else a margin worth verifying, or else 0."""
    if abs(beta) >= MAX_ESTIMATE:
        return NO_SCORE, 0
    side = state.side ^ ply & 1
    if not jumpers(own, other, kings, side):
        lead = estimate(state, own, other, kings, side) - beta
        spare = lead - state.futility_margin * depth
        if (
            spare >= 0
            and depth <= state.futility_depth
            and not jumpers(other, own, kings, 1 - side)
        ):
            return beta + spare, 0
        if lead < 0:
            return NO_SCORE, 0
    return (
        NO_SCORE,
        state.verify_margin + state.verify_growth * depth if depth >= _VERIFY_DEPTH else 0,
    )


@inline
def _is_stranger(state: State, entry: int, ply: int, depth: int) -> bool:
    """A deep node that no shallower search remembers is seldom important, and badly ordered."""
    return ply > 0 and not entry and depth >= state.stranger_depth


@inline
def _reduction(state: State, depth: int, place: int, is_principal: bool) -> int:
    """How many plies less to give a quiet move that has `place` others before it."""
    plies: int = state.reduction * _LOG[u64(depth)] * _LOG[u64(place + 1)] // 100 + (1 << 15) >> 16
    return max(min(plies - is_principal, depth - 1), 0)


@inline
def _without(margin: int, score: int) -> int:
    return score - margin if score < MAX_ESTIMATE + margin else score


@inline
def _next_move(
    state: State, own: int, other: int, kings: int, ply: int, index: int, ranked_from: int
) -> int:
    """Bring the next move to `index`, and count it as played. Ranking waits until it is needed."""
    end = state.first_move[ply + 1]
    if index == ranked_from:
        rank_moves(state, own, other, kings, ply, index, end)
    if index >= ranked_from:
        take_best(state, index, end)
    move: int = state.moves[u64(index)] & BOARD
    is_reversible = move & own & kings != 0 and not move & other
    state.quiet[ply + 1] = state.quiet[ply] + 1 if is_reversible else 0
    state.nodes += 1
    return move


@inline
def _copy_line(source: Moves, target: Moves) -> None:
    for index in range(len(source)):
        target[index] = source[index]


@helper
def _note_best(state: State, ply: int, move: int, score: int) -> None:
    """A new best move on the principal line. At the root, it is the answer so far."""
    _extend_line(state, ply, move)
    if ply:
        return
    state.score = score
    _copy_line(state.lines[0], state.line[:])
    for index in range(state.root_count):
        if state.root_moves[index] == move:
            state.root_moves[index], state.root_moves[0] = state.root_moves[0], move


@helper
def _search(
    state: State, own: int, other: int, kings: int, ply: int, depth: int, alpha: int, beta: int
) -> int:
    # 1. The limits, the draw rules and the endgame tables; then the horizon.
    known = _settled(state, own, other, kings, ply, depth)
    if known != NO_SCORE:
        return known
    if depth <= 0 or ply >= MAX_PLY:
        return _quiesce(state, own, other, kings, ply, alpha, beta)

    # 2. The moves. A forced one costs no depth, and is not worth an entry in the hash table.
    start, end = state.first_move[ply], _list_moves(state, own, other, kings, ply)
    is_choice, is_principal = end - start > 1, beta - alpha > 1
    key = state.keys[QUIET_PLY_LIMIT + ply]
    entry = look_up(words_at(state.table), key) if is_choice else 0

    # 3. Off the principal line, an earlier result or a safe lead may do instead of a search.
    if is_choice and not is_principal:
        known, margin = recalled_score(state, entry, ply, depth, beta), 0
        if known == NO_SCORE:
            known, margin = _shortcut(state, own, other, kings, ply, depth, beta)
        bar, glance = beta + margin, depth * 2 // 5
        if margin and not fell_short(entry, glance, bar):
            score = _search(state, own, other, kings, ply, glance, bar - 1, bar)
            known = _without(margin, score) if score >= bar else NO_SCORE
        if known != NO_SCORE:
            return known

    # 4. Each move in turn: the first with the whole window, the rest to show that they are worse.
    depth -= _is_stranger(state, entry, ply, depth) and is_choice
    best_move = move_in(entry) if ply else state.root_moves[0]
    ranked_from = start + bring_forward(state, best_move, start, end)
    best = ply - WIN
    for index in range(start, end):
        move = _next_move(state, own, other, kings, ply, index, ranked_from if is_choice else end)
        them, us, crowned = after(own, other, kings, move)
        floor, deeper = max(alpha, best), depth - is_choice
        less = 0 if move & other else _reduction(state, depth, index - start, is_principal)
        ceiling = beta if index == start else floor + 1
        while True:
            score = -_search(state, them, us, crowned, ply + 1, deeper - less, -ceiling, -floor)
            if score <= floor or not (less or ceiling <= score < beta):
                break
            ceiling, less = ceiling if less else beta, 0
        if state.stopped:
            return 0
        best = max(best, score)
        best_move = move if score > floor else best_move
        if score > floor and is_principal:
            _note_best(state, ply, move, score)
        if score >= beta:
            reward(state, own, other, kings, ply, depth, index)
            break

    # 5. What was learnt.
    if is_choice and ply:
        remember(state, ply, best_move, depth, best, alpha, beta)
    return best


@helper
def _search_depth(state: State, depth: int) -> None:
    """Search the root in a window about `state.score`, which widens as needed."""
    state.depth = depth
    width = state.window if depth > 2 else INFINITY
    alpha, beta = max(state.score - width, -INFINITY), min(state.score + width, INFINITY)
    while True:
        score = _search(state, state.own, state.other, state.kings, 0, depth, alpha, beta)
        if state.stopped or alpha < score < beta:
            return
        width *= 2
        if score <= alpha:
            alpha = max(score - width, -INFINITY)
        else:
            beta = min(score + width, INFINITY)


@kernel
def search_root(state: State, first: int, last: int, enough: int) -> int:
    """Search the root's moves at each depth from `first` to `last`, and return the depth reached.

    It goes no deeper once `state.nodes` is `enough`, or the score holds a distance. The best move
    goes first in `root_moves`, its score in `score` and its line in `line`. A depth that is stopped
    counts if it has found a best move; if not even the first has, the result is 0.
    """
    for depth in range(first, last + 1):
        score = state.score
        _copy_line(state.line[:], state.shallower_line[:])
        state.line[0] = 0
        _search_depth(state, depth)
        # Until all the moves have been tried, the loss of one proves nothing.
        if not state.line[0] or (state.stopped and state.score <= -PROVED):
            state.score = score
            _copy_line(state.shallower_line[:], state.line[:])
            return depth - 1 if depth > first else 0
        if state.stopped or state.nodes >= enough or abs(state.score) >= COUNTS_PLIES:
            return depth
    return last
