import pytest

from cubecrown import Checkers, Fourcube, IllegalMoveError, Outcome, Reason, Record, Side


def test_the_first_move_added_is_the_main_line_and_a_repeated_one_is_found_again():
    record = Record(Checkers())
    main, side = record.root.add("11-15"), record.root.add("9x13")
    assert record.root.add("11 15") is main
    assert side.add("22-18").moves == ["9-13", "22-18"]
    assert record.end is main
    assert record.moves == ["11-15"]


def test_an_illegal_move_leaves_the_record_as_it_was():
    record = Record(Checkers())
    with pytest.raises(IllegalMoveError):
        record.root.add("11-18")
    assert record.root.children == []


def test_a_record_of_moves_has_the_result_that_the_rules_give():
    moves = ["1a1", "2a1", "1b1", "2b1", "1c1", "2c1", "1d1"]
    record = Record.from_moves(Fourcube(), moves, {"Yellow": "Ann"})
    assert record.outcome == Outcome(Side.FIRST, Reason.FOUR_IN_A_LINE)
    assert (record.game, record.players) == ("fourcube", ("", "Ann"))
    assert Record.from_moves(Fourcube(), moves[:-1]).outcome is None


def test_a_record_may_go_on_past_a_draw_rule():
    moves = ["1-5", "32-28", "5-1", "28-32"] * 2 + ["1-6"]
    assert Record.from_moves(Checkers.from_fen("B:WK32:BK1"), moves).moves == moves
