import json

import pytest

from cubecrown.games.cubic.book import BOOK_PATH, Book
from cubecrown.lab.cubic import check
from cubecrown.lab.cubic.book import BOOK_STONES, build, reach


@pytest.mark.parametrize(("moves_each", "stones"), BOOK_STONES.items())
def test_the_shipped_book_holds_all_that_expert_can_reach_early(moves_each, stones):
    book = Book.load(BOOK_PATH)
    for board, _ in reach(book, moves_each):
        assert board in book.entries or board.stones > stones


def test_an_interrupted_build_is_resumed(tmp_path):
    def interrupt(done, total):
        if done > 5:
            raise KeyboardInterrupt

    path = tmp_path / "book.npz"
    with pytest.raises(KeyboardInterrupt):
        build(path, 5, 3, interrupt)
    kept = Book.load(path).entries
    added = build(path, 5, 3)
    book = Book.load(path)
    assert 0 < len(kept) == len(book.entries) - added < len(book.entries)
    assert kept.items() <= book.entries.items()
    assert {board.stones for board, _ in reach(book, 5) if board not in book.entries} == {4, 5}
    assert build(path, 5, 3) == 0


def test_the_check_notices_a_slow_exit(monkeypatch):
    assert check.check_exits(Book(), 4).quick
    monkeypatch.setattr(check, "QUICK_NODES", 100)
    assert not check.check_exits(Book(), 4).quick


def test_the_commands_build_a_book_and_check_it(cubecrown, tmp_path):
    options = ["--file", tmp_path / "book.npz", "--moves-each", 7]
    built = cubecrown("lab", "cubic", "book", *options)
    assert built.output == "7 moves each: 5 positions added\n"
    checked = cubecrown("lab", "cubic", "check", *options, "--sample", 2, "--json")
    found = json.loads(checked.output)
    assert (found["in_book"], found["exits_solved"], found["quick"]) == (5, 2, True)
