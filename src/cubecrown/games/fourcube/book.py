"""What strength 6 knows before it searches: books, and the estimate of proof size."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar

import numpy as np

from cubecrown.core.errors import FormatError
from cubecrown.games.fourcube import files
from cubecrown.games.fourcube.estimate import Network, load_network, rule_of_thumb
from cubecrown.games.fourcube.files import Entries, read_book
from cubecrown.games.fourcube.proof.keys import keys_of
from cubecrown.games.fourcube.symmetry import symmetries_between

T = TypeVar("T")
_log = logging.getLogger(__name__)


class Book:
    """Finds the entries for a position, whichever way round the position is."""

    def __init__(self, *parts: Entries) -> None:
        self._entries = Entries(*map(np.concatenate, zip(*parts, strict=True)))
        keys = keys_of(self._entries.red, self._entries.yellow)
        self._rows = np.argsort(keys, kind="stable")
        self.keys = keys[self._rows]

    def moves(self, mine: int, theirs: int) -> list[int]:
        """My winning move from each part that lists the position, in the order of the parts."""
        key = keys_of(np.array([mine], np.uint64), np.array([theirs], np.uint64))[0]
        first, end = (np.searchsorted(self.keys, key, side) for side in ("left", "right"))
        found = []
        for row in self._rows[first:end]:
            listed_mine, listed_theirs, move = (int(column[row]) for column in self._entries)
            symmetries = symmetries_between((listed_mine, listed_theirs), (mine, theirs))
            found += [symmetry[move] for symmetry in symmetries[:1]]
        return found


@dataclass(frozen=True)
class Knowledge:
    network: Network
    book: Book


@cache
def load_knowledge(folder: Path) -> Knowledge:
    """What `folder` holds. A file that cannot be read is reported, and done without."""

    def load(name: str, read: Callable[[Path], T], substitute: Callable[[], T]) -> T:
        try:
            return read(folder / name)
        except FormatError as error:
            _log.warning("%s; Fourcube will search without it. Reinstall to restore it.", error)
            return substitute()

    books = [
        load(files.book_file(name), read_book, lambda: Entries.of([])) for name in files.OPENINGS
    ]
    network = load(files.ESTIMATE, load_network, rule_of_thumb)
    return Knowledge(network, Book(*books))
