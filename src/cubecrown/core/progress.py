"""How long work tells its caller how far it has come."""

from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[int, int], None]
"""Called with the units done and the units in all."""


def no_progress(done: int, total: int) -> None:
    """For callers that show none."""
