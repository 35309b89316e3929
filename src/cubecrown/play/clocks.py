"""The two clocks of a timed game. They hold seconds; the table says when any have passed."""

from dataclasses import dataclass

WARNING_SECONDS = 2


@dataclass
class Clocks:
    per_move: float
    move_left: float
    game_left: float

    @property
    def warning(self) -> bool:
        return self.move_left <= WARNING_SECONDS

    @property
    def until_next_event(self) -> float:
        """Seconds to the warning, the end of the turn or the end of the game's time."""
        events = (self.move_left - WARNING_SECONDS, self.move_left, self.game_left)
        return min((seconds for seconds in events if seconds > 0), default=self.per_move)

    def spend(self, seconds: float) -> float:
        """Run for `seconds`, or to the end of the turn if that is sooner. Returns what is over."""
        spent = min(seconds, self.move_left)
        self.move_left = _less(self.move_left, spent)
        self.game_left = _less(self.game_left, spent)
        return seconds - spent

    def start_turn(self) -> None:
        self.move_left = self.per_move


def _less(left: float, spent: float) -> float:
    """Rounded, so that a clock read at the moment it runs out shows no crumb of time."""
    return max(0.0, round(left - spent, 6))
