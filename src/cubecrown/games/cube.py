"""The geometry that the two cube games share: cells, lines and symmetries.

Cells are numbered in reading order, and a set of cells is an int with one bit for each:

    cell = (level * size + row) * size + column      1a1 = 0, 1b1 = 1, 1a2 = size, 2a1 = size²
"""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import permutations, product

from cubecrown.core.errors import IllegalMoveError, InvalidMoveError, quoted

_CELL = re.compile(r"([0-9])([a-z])([0-9])")
_COLUMNS = "abcd"


def cells_in(mask: int) -> Iterator[int]:
    """The cells of a set, in reading order."""
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1


class Cube:
    """A board of `size` levels, rows and columns."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.points = tuple(product(range(size), repeat=3))  # (level, row, column) of each cell
        self.names = tuple(f"{z + 1}{_COLUMNS[x]}{y + 1}" for z, y, x in self.points)
        self.numbers = {name: cell for cell, name in enumerate(self.names)}
        self.full = (1 << len(self.names)) - 1

    @cached_property
    def lines(self) -> tuple[int, ...]:
        """Every straight line across the board, as a set of cells."""
        rising = tuple(range(self.size))
        courses = [rising, rising[::-1], *((fixed,) * self.size for fixed in rising)]
        masks = {
            sum({1 << self.points.index(point) for point in zip(*axes, strict=True)})
            for axes in product(courses, repeat=3)
        }
        return tuple(sorted(mask for mask in masks if mask.bit_count() == self.size))

    @cached_property
    def symmetries(self) -> tuple[tuple[int, ...], ...]:
        """Every renumbering of the cells that keeps lines straight, the identity first.

        There are 48 for size 3. Size 4 has 192, as it can also be turned inside out.
        """
        last = self.size - 1
        number = {point: cell for cell, point in enumerate(self.points)}
        shuffles = [
            shuffle
            for shuffle in permutations(range(self.size))
            if all(shuffle[last - i] == last - shuffle[i] for i in range(self.size))
        ]
        found = set()
        for shuffle, axes in product(shuffles, permutations(range(3))):
            # Mirroring all three axes is itself a shuffle, so the first need not be mirrored.
            for second, third in product((shuffle, shuffle[::-1]), repeat=2):
                i, j, k = axes
                images = (number[shuffle[p[i]], second[p[j]], third[p[k]]] for p in self.points)
                found.add(tuple(images))
        return tuple(sorted(found))

    def names_of(self, mask: int) -> tuple[str, ...]:
        return tuple(self.names[cell] for cell in cells_in(mask))

    def parse_empty_cell(self, text: str, taken: int) -> str:
        """The standard name of the cell that `text` means, which must not be in `taken`."""
        name = re.sub(r"[\s,.-]", "", text.lower())
        if not _CELL.fullmatch(name):
            raise InvalidMoveError(
                f"{quoted(text)} is not a cell: write level, column and row, such as 2b3"
            )
        if name not in self.numbers:
            raise InvalidMoveError(
                f"{name} is off the board: cells run from 1a1 to {self.names[-1]}"
            )
        if taken >> self.numbers[name] & 1:
            raise IllegalMoveError(f"{name} is already taken")
        return name

    def draw(self, marks: dict[str, str]) -> str:
        """The levels side by side, with a letter from `marks` on each occupied cell."""
        span = range(1, self.size + 1)
        columns = _COLUMNS[: self.size]
        rows = [
            [f"Level {level}".ljust(2 * self.size + 1) for level in span],
            [f"  {' '.join(columns)}"] * self.size,
        ]
        for row in span:
            cells = ([marks.get(f"{level}{x}{row}", ".") for x in columns] for level in span)
            rows.append([f"{row} {' '.join(level)}" for level in cells])
        return "\n".join("    ".join(row).rstrip() for row in rows)
