"""Plain minimax, which shares only the list of lines with the solver, and boards to try it on."""

from functools import cache

from hypothesis import strategies as st

from cubecrown.games.cubic.board import Board
from cubecrown.games.cubic.rules import CUBE, Cubic


@cache
def finished(stones):
    return sum(line & stones == line for line in CUBE.lines)


def lead(board):
    return finished(board.mine) - finished(board.theirs)


@cache
def minimax(board):
    if board.plies == 0:
        return lead(board)
    return max(-minimax(board.after(cell)) for cell in board.cells)


def mask(cells):
    return sum(1 << cell for cell in cells)


@st.composite
def late_boards(draw):
    """Boards that minimax can finish: with or without a move limit, and with lost turns."""
    empty, plies = draw(st.sampled_from([(8, 8), (7, 7), (7, 6), (8, 7), (8, 6), (9, 5), (12, 4)]))
    cells = draw(st.permutations(range(27)))[empty:]
    split = len(cells) // 2 + draw(st.integers(-2, 2))
    return Board(mask(cells[:split]), mask(cells[split:]), plies)


def position_of(case):
    return Cubic(moves_each=case["moves_each"]).play_all(case["moves"])
