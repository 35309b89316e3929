"""The data that Fourcube's engine ships with, and the format of its books.

A book lists positions with Red to move, each as both sides' stones and a move that wins.
An entry stands for every position that a symmetry turns it into.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cubecrown.core.datafile import load_arrays, save_arrays

SHIPPED = Path(__file__).parent / "data"
ESTIMATE = "estimate.npz"
# The books of Red's wins, and the first move of each. Up to symmetry there is no third.
OPENINGS = {"corner": "1a1", "faircube": "1b1"}

_VERSION = 1


class Entries(NamedTuple):
    red: NDArray[np.uint64]
    yellow: NDArray[np.uint64]
    moves: NDArray[np.uint8]

    @classmethod
    def of(cls, rows: Iterable[tuple[int, int, int]]) -> "Entries":
        # Sorted, because neighbours that share stones compress better.
        red, yellow, moves = np.array(sorted(rows), np.uint64).reshape(-1, 3).T.copy()
        return cls(red, yellow, moves.astype(np.uint8))

    def rows(self) -> list[tuple[int, int, int]]:
        return list(zip(self.red.tolist(), self.yellow.tolist(), self.moves.tolist(), strict=True))


def book_file(name: str) -> str:
    return f"{name}.npz"


def read_book(path: Path) -> Entries:
    return Entries(*load_arrays(path, _VERSION, *Entries._fields))


def write_book(path: Path, entries: Entries) -> None:
    save_arrays(path, _VERSION, entries._asdict())
