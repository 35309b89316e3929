"""Everything a table knows about the game on it."""

import datetime
import uuid
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from cubecrown.core.outcome import Outcome, Side
from cubecrown.core.position import Position
from cubecrown.play.clocks import Clocks
from cubecrown.play.history import History
from cubecrown.play.house import House
from cubecrown.play.settings import Option, Settings
from cubecrown.play.view import Proposal, Role

# Who plays against the host. A "person" shares the host's screen; a "guest" has another device.
# In a demo the computer has the host's side too.
Rival: TypeAlias = Literal["computer", "person", "guest", "demo"]


@dataclass(kw_only=True)
class State:
    """One game. Once it is over `settings` may change, but `level` and `rival` stay as played."""

    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    date: datetime.date = field(default_factory=datetime.date.today)
    house: House
    settings: Settings
    history: History
    host: Side
    rival: Rival
    level: str
    earlier: tuple[Side | None, ...] = ()  # the winners of the match's earlier games
    clocks: Clocks | None = None
    stated: Outcome | None = None  # an ending that the board does not show, such as resignation
    offer: tuple[Proposal, Side] | None = None
    announcement: str | None = None
    setup: bool = False  # the opening questions are due
    rewound: bool = False  # the computer's opening move was taken back, so either side may open
    playing_out: bool = False  # the computer has resigned once, and will not again
    promise: int | None = None  # the computer has announced that it wins in so many moves
    changes: int = 0  # counts them, and is not saved

    @property
    def options(self) -> tuple[Option, ...]:
        """The settings that may be changed."""
        options = self.house.options
        return tuple(item for item in options if self.rival != "demo" or item.name == "level")

    @property
    def position(self) -> Position:
        return self.house.start(self.settings, 0) if self.rewound else self.history.position

    @property
    def outcome(self) -> Outcome | None:
        return self.stated or self.history.position.outcome

    @property
    def winners(self) -> tuple[Side | None, ...]:
        """Of the match's finished games, this one included."""
        return (*self.earlier, self.outcome.winner) if self.outcome else self.earlier

    @property
    def match_length(self) -> int:
        return int(self.settings.get("games", 1))

    @property
    def computer_to_move(self) -> bool:
        return not (self.outcome or self.rewound) and self.is_computer(self.position.turn)

    def is_computer(self, side: Side) -> bool:
        return self.rival == "demo" or (self.rival == "computer" and side is not self.host)

    def side_of(self, role: Role) -> Side:
        """The side for which a player speaks. On a shared screen, that is the side to move."""
        if self.rival == "person" or self.rewound:
            return self.position.turn
        return self.host.other if role == "guest" else self.host

    def is_choice(self, ply: int) -> bool:
        """Whether a player has to choose the move at `ply`."""
        position = self.history.positions[ply]
        return position.outcome is None and not self.house.automatic_move(position)

    def back_to(self, side: Side) -> int | None:
        """The ply to which a take-back by `side` leads, if there is one."""
        history = self.history
        for ply in filter(self.is_choice, reversed(range(history.ply))):
            if history.positions[ply].turn is side or self.rival == "person":
                return ply
        rewinds = history.ply and self.house.openers and self.rival == "computer"
        return 0 if rewinds else None

    def forward_to(self) -> int:
        """The ply to which a step forward leads: a person's next turn, or the last move."""
        history = self.history
        later = range(history.ply + 1, len(history.moves))
        turns = (ply for ply in later if not self.is_computer(history.positions[ply].turn))
        return next(turns, len(history.moves))

    def play(self, move: str) -> None:
        # A player may offer a draw, and move while the other side considers it.
        stands = self.rival == "guest" and self.offer == ("draw", self.position.turn)
        offer, promise = self.offer if stands else None, self.promise
        self.history.play(move)
        self.go_to(self.history.ply)
        if not self.outcome:
            self.offer, self.promise = offer, promise

    def go_to(self, ply: int) -> None:
        """Begin the turn at `ply`."""
        self.history.ply = ply
        self._clear()
        if self.clocks:
            self.clocks.start_turn()
            if not (self.clocks.game_left or self.outcome):
                self.stated = self.house.outcome_on_time(self.position)
        if not self.outcome and (move := self.house.automatic_move(self.position)):
            self.history.play(move)
        if self.outcome:
            self.history.drop_taken_back()

    def end(self, outcome: Outcome) -> None:
        self.stated = outcome
        self.history.drop_taken_back()
        self._clear()

    def seat(self, rival: Rival) -> None:
        """Change the host's rival. The computer takes the side that is not to move."""
        self._clear()
        self.rival = rival
        if rival == "computer":
            self.host = self.position.turn

    def _clear(self) -> None:
        """Drop all that was said or asked about the game as it stood."""
        self.offer = self.announcement = self.promise = None
        self.setup = self.rewound = False
        self.changes += 1
