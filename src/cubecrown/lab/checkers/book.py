"""Builds the opening book from the engine's own searches of the start and the ballots."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import cache
from pathlib import Path

from cubecrown.core.analysis import Limit
from cubecrown.core.progress import Progress, no_progress
from cubecrown.games.checkers.ballots import BALLOTS
from cubecrown.games.checkers.book import Book, Entry
from cubecrown.games.checkers.engine import CheckersEngine
from cubecrown.games.checkers.rules import Checkers
from cubecrown.lab.checkers.book_tree import Tree, next_choice

_LINES = 3
_BATCH = 96
_TABLE_PIECES = 4  # those that every machine has

# Moves this close to the best, in hundredths of a man, are played too. The margin is wider within
# an opening's own moves, where every game passes and variety matters most.
_MARGIN, _EARLY_MARGIN = 2, 12


def build(
    executor: Executor,
    notes: Path,
    positions: int,
    nodes: int,
    openings: Sequence[str] = BALLOTS,
    progress: Progress = no_progress,
) -> Book:
    """Search until the file `notes` holds so many positions, and return the book that they make."""
    searches = Book.load(notes) if notes.exists() else Book()
    lines = [opening.split() for opening in openings]
    early = _choices_after([line[:plies] for line in lines for plies in range(len(line))])
    roots = early + _choices_after(lines)
    while (wanted := positions - len(searches.entries)) > 0:
        batch = Tree(searches).frontier(roots, min(wanted, _BATCH))
        if not batch:
            break
        widths = [len(each.legal_moves) if each in early else _LINES for each in batch]
        entries = executor.map(_search, [each.fen for each in batch], widths, [nodes] * len(batch))
        for position, entry in zip(batch, entries, strict=True):
            searches.entries[position.placement] = entry
            progress(len(searches.entries), positions)
        searches.save(notes)
    tree, margins = Tree(searches), {each.placement: _EARLY_MARGIN for each in early}
    return Book({each: tree.entry(each, margins.get(each, _MARGIN)) for each in searches.entries})


def _choices_after(lines: list[list[str]]) -> list[Checkers]:
    positions = (next_choice(Checkers().play_all(" ".join(line))).position for line in lines)
    return list(dict.fromkeys(positions))


def _search(fen: str, lines: int, nodes: int) -> Entry:
    engine = _engine()
    engine.reset(0)
    found = engine.analyse(Checkers.from_fen(fen), Limit(nodes=nodes), lines=lines)
    return Entry({each.move: each.score for each in found.candidates}, found.nodes)


@cache
def _engine() -> CheckersEngine:
    return CheckersEngine(book=False, pieces=_TABLE_PIECES)
