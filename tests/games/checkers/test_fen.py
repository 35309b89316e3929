import pytest
from hypothesis import given
from hypothesis import strategies as st

from cubecrown import Checkers, PositionError
from cubecrown.games.checkers.fen import read_fen_as_written, uncrowned_man
from tests.support import random_game


@pytest.mark.parametrize(
    "text",
    [
        "B:WK14,24:B6,7,K30",
        "b:wk14,24:b6,7,k30",
        "B:W24,K14:BK30,7,6.",
        "B:B6,7,K30:WK14,24",
        ' "B : W K14, 24 : B 06, 7, K30," ',
        "“B:WK14,24:B6–7,K30”",
        "B:WK14,\xa024:B6-7,K30:",
    ],
)
def test_a_fen_is_read_loosely_and_written_in_one_way(text):
    assert Checkers.from_fen(text).fen == "B:WK14,24:B6,7,K30"


def test_ranges_give_the_start_and_may_be_of_kings():
    assert Checkers.from_fen("B:W21-32:B1-12") == Checkers()
    assert Checkers.from_fen("W:WK1-3:B9").fen == "W:WK1,K2,K3:B9"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is not a FEN"),
        ("W::.", "is not a FEN"),
        ("X:W21:B1", "is not a FEN"),
        ("B:W21:W22", "is not a FEN"),
        ("B:W:B", "has no pieces"),
        ("B:W21:B21", "two pieces on square 21"),
        ("B:W33:B1", "33 in the FEN is off the board"),
        ("B:W24-21:B1", "24-21 in the FEN is off the board"),
        ("B:W2Q:B1", "'2Q' in the FEN is not a square"),
        ("B:W20-32:B1", "White has 13 pieces"),
        ("B:W2:B9", "White's man on 2 is on its crowning row"),
        ("B:W9:B30", "Black's man on 30 is on its crowning row"),
    ],
)
def test_a_bad_fen_is_refused_with_its_cause(text, cause):
    with pytest.raises(PositionError, match=cause):
        Checkers.from_fen(text)


def test_a_man_on_its_crowning_row_can_be_read_as_written():
    assert "on 2" in uncrowned_man(read_fen_as_written("B:W2:B9"))
    assert uncrowned_man(read_fen_as_written("B:WK2:B9")) is None


@pytest.mark.parametrize("seed", range(5))
def test_every_position_of_a_game_survives_its_fen(seed):
    for position in random_game(Checkers(), seed):
        assert Checkers.from_fen(position.fen).placement == position.placement


@given(st.text("BWK:,-. 0123456789²", max_size=24))
def test_any_text_gives_a_position_or_a_position_error(tail):
    try:
        position = Checkers.from_fen(f"B:W{tail}:B9")
    except PositionError:
        return
    assert position.pieces["9"] == "black"
