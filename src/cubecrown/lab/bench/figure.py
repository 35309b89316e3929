"""What a benchmark reports."""

import os
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Figure:
    """One measurement, and what a peer scored at the same task in the same run."""

    name: str
    value: float
    unit: str
    peer: str | None = None
    peer_value: float | None = None


def find_peer(peers: Path | None, name: str) -> Path | None:
    """The program or file called `name` in the folder of peers, if it is there."""
    return peers.resolve() / name if peers and os.access(peers / name, os.R_OK) else None
