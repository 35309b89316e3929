"""The moves of a game, with a cursor: those beyond it have been taken back."""

from collections.abc import Iterable

from cubecrown.core.position import Position


class History:
    """`positions[n]` stands after `moves[:n]`; `ply` is the n that is on the board."""

    def __init__(self, start: Position, moves: Iterable[str] = ()) -> None:
        self.positions = [start]
        self.moves: list[str] = []
        self.ply = 0
        for move in moves:
            self.play(move)

    @property
    def start(self) -> Position:
        return self.positions[0]

    @property
    def position(self) -> Position:
        return self.positions[self.ply]

    @property
    def played(self) -> list[str]:
        return self.moves[: self.ply]

    @property
    def taken_back(self) -> list[str]:
        return self.moves[self.ply :]

    def play(self, text: str) -> None:
        """Make a move. The moves taken back are dropped, unless it is the first of them."""
        move = self.position.parse_move(text)
        if self.taken_back[:1] != [move]:
            self.drop_taken_back()
            self.positions.append(self.position.play(move))
            self.moves.append(move)
        self.ply += 1

    def drop_taken_back(self) -> None:
        del self.moves[self.ply :], self.positions[self.ply + 1 :]
