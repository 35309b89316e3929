"""What holds for the positions of every game."""

import dataclasses
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cubecrown import (
    Checkers,
    Cubic,
    Fourcube,
    GameOverError,
    IllegalMoveError,
    InvalidMoveError,
    MoveError,
    Side,
)
from cubecrown.games.catalog import GAMES
from tests.support import random_game

STARTS = [
    *(game.rules() for game in GAMES.values()),
    Fourcube(fair=True),
    Cubic(moves_each=4),
    Cubic(turn=Side.SECOND),
    Checkers.from_fen("W:WK14,24:B6,K30"),
]
pytestmark = pytest.mark.parametrize("start", STARTS, ids=lambda s: f"{s.game}{s.start_tags()}")
seeds = st.integers(0, 2**32)


@given(seed=seeds)
def test_sides_alternate_and_moves_run_out_exactly_at_the_end(start, seed):
    positions = random_game(start, seed)
    for ply, position in enumerate(positions):
        assert position.turn == (start.turn + ply) % 2
        assert bool(position.legal_moves) == (position is not positions[-1])
        assert len(set(position.legal_moves)) == len(position.legal_moves)


def test_a_move_after_the_end_is_refused_with_the_reason(start):
    end = random_game(start, 1)[-1]
    with pytest.raises(GameOverError, match=end.outcome.reason):
        end.play(start.legal_moves[0])


def test_positions_are_immutable_values(start):
    first, again = random_game(start, 2), random_game(start, 2)
    assert first == again
    assert len({*first, *again}) == len(first)
    assert pickle.loads(pickle.dumps(first)) == first
    with pytest.raises(dataclasses.FrozenInstanceError):
        start.turn = start.turn.other


def test_legal_moves_are_in_standard_spelling_and_read_in_any_case(start):
    for position in random_game(start, 3):
        for move in position.legal_moves:
            assert position.parse_move(f" {move.upper()} ") == move


def test_a_repeated_move_is_illegal(start):
    move = start.legal_moves[0]
    with pytest.raises(IllegalMoveError):
        start.play(move).play(move)


@pytest.mark.parametrize("text", ["", "hello", "9z9", "33-37", "1a", "\x1b[2J", "1" * 5000])
def test_what_is_no_move_is_named_briefly_and_harmlessly(start, text):
    with pytest.raises(InvalidMoveError) as caught:
        start.play(text)
    assert str(caught.value).isprintable()
    assert len(str(caught.value)) < 150


@given(text=st.text("0123456789abcdxX-,. pas", max_size=12) | st.text(max_size=12))
def test_any_text_gives_a_position_or_a_move_error(start, text):
    try:
        after = start.play_all(text)
    except MoveError:
        return
    assert after.game == start.game


def test_a_list_of_moves_may_have_numbers_and_commas(start):
    one = start.legal_moves[0]
    two = start.play(one).legal_moves[0]
    for text in (f"1. {one} {two}", f"1.{one},{two}", f"1) {one};\n1... {two}"):
        assert start.play_all(text) == start.play(one).play(two)
    with pytest.raises(IllegalMoveError, match="move 2: "):
        start.play_all(f"{one} {one}")


def test_a_start_is_named_by_its_tags(start):
    assert type(start).from_tags(start.start_tags() | {"Event": "other"}) == start


def test_the_drawing_and_the_pieces_follow_the_moves(start):
    after = start.play(start.legal_moves[0])
    assert str(after) != str(start)
    assert after.pieces != start.pieces
