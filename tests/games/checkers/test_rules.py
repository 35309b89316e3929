import pytest

from cubecrown import (
    AmbiguousMoveError,
    Checkers,
    GameOverError,
    IllegalMoveError,
    InvalidMoveError,
    Outcome,
    Reason,
    Side,
)
from cubecrown.games.checkers.rules import HOPS
from tests.support import random_game, reference

TWO_ROUTES = Checkers.from_fen("B:W14,15,22,23:B10")
TWO_KINGS = Checkers.from_fen("B:WK32:BK1")
SHUFFLE = "1-5 32-28 5-1 28-32"


def leaves(position, depth):
    if depth == 1:
        return len(position.routes)
    return sum(leaves(position.after(route), depth - 1) for route in position.routes.values())


@pytest.mark.parametrize("case", reference("checkers-perft"), ids=lambda case: case["fen"])
def test_move_counts_match_the_reference(case):
    position = Checkers.from_fen(case["fen"])
    assert [leaves(position, depth) for depth in (1, 2, 3, 4)] == case["counts"][:4]


@pytest.mark.parametrize(
    ("fen", "moves"),
    [
        pytest.param("B:W32:B14", {"14-17", "14-18"}, id="a man goes forward"),
        pytest.param("B:W32:BK14", {"14-9", "14-10", "14-17", "14-18"}, id="a king either way"),
        pytest.param("B:W10:B14", {"14-17", "14-18"}, id="a man does not jump back"),
        pytest.param("B:W10:BK14", {"14x7"}, id="a king does, and must"),
        pytest.param("B:W6,15,16:B1,12", {"1x10x19", "12x19"}, id="any capture may be chosen"),
        pytest.param("B:W26,27:B22", {"22x31"}, id="crowning ends a jump"),
        pytest.param("B:W26,27:BK22", {"22x31x24"}, id="a king jumps on"),
        pytest.param(
            "B:W14,15,22,23:BK10", {"10x17x26x19x10", "10x19x26x17x10"}, id="a circuit, both ways"
        ),
    ],
)
def test_legal_moves(fen, moves):
    assert set(Checkers.from_fen(fen).legal_moves) == moves


def test_a_man_is_crowned_and_a_captured_king_leaves_no_crown():
    assert Checkers.from_fen("B:WK26,9:B22").play("22x31").fen == "W:W9:BK31"
    assert Checkers.from_fen("B:WK18,22:B14").play_all("14x23 22-18").fen == "B:W18:B23"


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("fen", [Checkers().fen, "W:WK14,K15,22,23,K24,K30:BK3,K6,9,K10,11,K16"])
def test_the_quick_check_of_one_hop_agrees_with_the_list_of_moves(fen, seed):
    for position in random_game(Checkers.from_fen(fen), seed):
        listed = {route for route in position.routes.values() if len(route.squares) == 2}
        assert set(filter(position.is_whole_move, HOPS)) == listed


@pytest.mark.parametrize("fen", ["B:W9,14:B5", "B:W21:B", "W:W21:B"])
def test_who_cannot_move_or_has_no_piece_loses(fen):
    assert Checkers.from_fen(fen).outcome == Outcome(Side.SECOND, Reason.NO_MOVES)


def test_the_third_occurrence_draws_and_can_be_waived():
    twice = TWO_KINGS.play_all(SHUFFLE)
    thrice = twice.play_all(SHUFFLE)
    assert twice.outcome is None
    assert twice.resumed() is twice
    assert thrice.outcome == Outcome(None, Reason.REPETITION)
    with pytest.raises(GameOverError, match="repetition"):
        thrice.play("1-5")
    assert thrice.resumed().play("1-5").outcome is None


def test_forty_moves_by_each_side_draw_unless_a_man_moves():
    position = Checkers.from_fen("B:WK32,21:BK1,4")
    # The tours differ in length, so no position comes round three times.
    tours = ([1, 5, 9, 14, 10, 7, 2, 6], [32, 28, 24, 20, 16, 19, 23, 26, 31, 27])
    for ply in range(80):
        assert position.outcome is None
        tour, step = tours[ply % 2], ply // 2
        before = position
        position = position.play(f"{tour[step % len(tour)]}-{tour[(step + 1) % len(tour)]}")
    assert position.outcome == Outcome(None, Reason.FORTY_MOVES)
    assert before.play("21-17").outcome is None


@pytest.mark.parametrize("text", ["10x17x26", "10-17-26", "10 X 17 X 26", "10–17–26", "10:17:26"])
def test_a_jump_may_be_written_loosely(text):
    assert TWO_ROUTES.parse_move(text) == "10x17x26"


def test_a_jump_may_be_given_by_its_ends_only_where_that_is_unique():
    assert Checkers.from_fen("B:W6,15,23:B1").parse_move("1x26") == "1x10x19x26"
    with pytest.raises(AmbiguousMoveError, match="10x17x26 or 10x19x26"):
        TWO_ROUTES.play("10x26")


@pytest.mark.parametrize(
    ("position", "move", "cause"),
    [
        (Checkers(), "13-17", "there is no piece on 13"),
        (Checkers(), "22-18", "the other side's piece on 22"),
        (Checkers(), "1-5", "the piece on 1 is blocked"),
        (Checkers(), "9-10", "10 is occupied"),
        (Checkers(), "9-18", "can go only to 13 or 14"),
        (Checkers.from_fen("B:W32:B14"), "14-10", "only a king moves backward"),
        (Checkers().play_all("10-15 22-18"), "9-13", "you must jump with 15"),
        (Checkers().play_all("10-15 22-18"), "15-19", "you must jump: 15x22"),
        (TWO_ROUTES, "10x17", "the jump must be finished"),
    ],
)
def test_an_illegal_move_is_refused_with_its_cause(position, move, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        position.play(move)


def test_a_square_off_the_board_is_named():
    with pytest.raises(InvalidMoveError, match="33 is off the board"):
        Checkers().play("33-28")
