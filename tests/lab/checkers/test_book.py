from concurrent.futures import ThreadPoolExecutor

import pytest

from cubecrown.games.checkers.book import Book, Entry
from cubecrown.games.checkers.rules import Checkers
from cubecrown.lab.checkers.book import build
from cubecrown.lab.checkers.book_tree import Tree, next_choice

START = Checkers()


def tree_of(searches):
    entries = {
        START.play_all(line).placement: Entry(scores, 10) for line, scores in searches.items()
    }
    return Tree(Book(entries))


def test_a_searched_reply_corrects_the_worth_of_a_move():
    tree = tree_of({"": {"11-15": 9, "9-14": 5, "10-14": 4}, "11-15": {"23-19": 20, "22-17": -3}})
    assert tree.worths(START.placement) == {"11-15": -20, "9-14": 5, "10-14": 4}
    assert tree.entry(START.placement, margin=1) == ({"9-14": 5, "10-14": 4}, 20)


def test_a_forced_move_is_passed_over_and_keeps_the_sign():
    assert next_choice(START.play_all("11-15 22-18")) == (START.play_all("11-15 22-18 15x22"), -1)
    tree = tree_of({"11-15": {"22-18": 0}, "11-15 22-18 15x22": {"25x18": 7, "26x17": -9}})
    assert tree.worths(START.play("11-15").placement) == {"22-18": 7}


def test_good_lines_are_followed_further_than_poor_ones_and_lost_ones_not_at_all():
    tree = tree_of(
        {"": {"11-15": 0, "9-14": -3, "9-13": -50, "12-16": -200}, "11-15": {"23-19": 0}}
    )
    expected = [START.play_all(line) for line in ("9-14", "11-15 23-19", "9-13")]
    assert tree.frontier([START], 10) == expected
    assert tree.frontier([START], 1) == expected[:1]


def test_a_build_covers_its_openings_and_resumes(tmp_path):
    notes, openings = tmp_path / "notes.npz", ["11-15 23-19 8-11", "9-13 22-17 13x22"]
    with ThreadPoolExecutor(1) as executor:
        small = build(executor, notes, 8, 2_000, openings)
        first_notes = Book.load(notes).entries
        done = []
        large = build(executor, notes, 20, 2_000, openings, lambda count, _: done.append(count))
    for line in ["", "9-13", *openings]:
        position = START.play_all(line)
        assert set(small.entries[position.placement].scores) <= set(position.legal_moves)
    assert done == list(range(9, 21))
    assert all(Book.load(notes).entries[key] == entry for key, entry in first_notes.items())
    assert large.entries[START.placement].nodes == pytest.approx(20 * 2_000, rel=0.2)


def test_the_command_writes_a_book(cubecrown, tmp_path):
    file = tmp_path / "book.npz"
    options = ["--file", file, "--positions", 3, "--nodes", 1_000, "--workers", 1]
    run = cubecrown("lab", "checkers", "book", tmp_path / "notes.npz", *options)
    assert run.output.startswith("3 positions")
    assert START.placement in Book.load(file).entries
