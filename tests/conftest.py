"""Keeps tests away from the user's own files, and makes property tests repeatable."""

import io
import os
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from cubecrown.cli.main import main

# Compiled kernels and endgame tables are shared by all tests; saved games are not.
os.environ.setdefault("CUBECROWN_CACHE", str(Path(__file__).parents[1] / ".cache"))

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty data folder for each test."""
    folder = tmp_path / "home"
    monkeypatch.setenv("CUBECROWN_HOME", str(folder))
    return folder


class Run(NamedTuple):
    status: int
    output: str
    errors: str


@pytest.fixture
def cubecrown(monkeypatch, capsys):
    """Runs the command in this process, which spares loading the engines again."""

    def run(*arguments, stdin=""):
        content = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content)))
        monkeypatch.setattr("sys.argv", ["cubecrown", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return Run(ended.value.code, *capsys.readouterr())

    return run
