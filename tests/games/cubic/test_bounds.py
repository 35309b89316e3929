from hypothesis import given
from hypothesis import strategies as st

from cubecrown.games.cubic.board import CENTRE, Board, opposite
from cubecrown.games.cubic.bounds import (
    can_mirror,
    cells_beyond_rounds,
    gift_floor,
    mirrored,
    quick_floor,
)
from cubecrown.games.cubic.lines import lines_of
from tests.games.cubic.oracle import late_boards, lead, mask, minimax


@given(late_boards())
def test_no_floor_promises_more_than_best_play_gains(board):
    lines, empty = lines_of(board.mine, board.theirs), mask(board.cells)
    gain = minimax(board) - lead(board)
    assert quick_floor(lines, empty, board.plies) <= gain
    if cells_beyond_rounds(empty, board.plies) == 1:
        assert gift_floor(lines, empty) <= gain


@given(st.sets(st.integers(0, 26)))
def test_mirroring_goes_through_the_centre(cells):
    assert mirrored(mask(cells)) == mask(map(opposite, cells))


@given(st.permutations(range(CENTRE)), st.lists(st.booleans(), min_size=10, max_size=10))
def test_a_mirroring_player_does_not_lose(pairs, flips):
    cells = [opposite(cell) if flip else cell for cell, flip in zip(pairs, flips, strict=False)]
    mine, theirs = mask(map(opposite, cells[1:])), mask([*cells, CENTRE])
    for plies in (3, 5, 7):
        assert can_mirror(mine, theirs, plies)
        assert minimax(Board(mine, theirs, plies)) >= 0


def test_mirroring_needs_the_last_move_and_one_debt_at_most():
    assert can_mirror(0, mask([0]), 26)
    assert not can_mirror(0, mask([0]), 16)
    assert not can_mirror(mask([CENTRE]), mask([0, 1]), 24)
    assert not can_mirror(mask([opposite(1)]), mask([0, opposite(0), 1]), 23)
