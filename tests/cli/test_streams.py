import io
import json
import os
import signal
import subprocess
import sys

import pytest

from cubecrown.cli.console import compiling
from cubecrown.cli.serve import _show_key
from tests.support import run_cubecrown

# Cubic games that are over, so that no search plays a part.
FINISHED = ["1a1 3c1 1b1 3c2 2a3 2b1 1c1 3c3", "1a1 3c1 1b1 3c2 2a3 2b1 1c1 3a3"]


@pytest.mark.parametrize(
    ("encoding", "space", "line_end"),
    [("utf-16", " ", "\r\n"), ("cp1252", "\xa0", "\r\n"), ("utf-8", " ", "\r")],
)
def test_a_list_of_positions_reads_the_same_however_it_was_saved(
    cubecrown, encoding, space, line_end
):
    saved = "".join(game.replace(" ", space) + line_end for game in FINISHED).encode(encoding)
    run = cubecrown("analyse", "cubic", "-", "--moves-each", 4, "--json", stdin=saved)
    assert [json.loads(line)["outcome"] for line in run.output.splitlines()] == ["draw", "win"]


def test_our_own_punctuation_is_made_plain_for_a_terminal_that_lacks_it(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    run = run_cubecrown("play", "cubic", "--two-players", stdin="resign\nback\n")
    assert "a finished game's result stands" in run.stderr
    assert "computer's" in run_cubecrown("serve", "--help").stdout


def test_a_closed_pipe_ends_a_command_quietly(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "cubecrown", "pdn", "check", "-"]
    run = subprocess.run(command, input=b"11-15 *", stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (run.returncode, run.stderr) == (1, b"")


def test_ctrl_c_is_left_to_the_system_only_while_compiling():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with compiling():
            assert signal.getsignal(signal.SIGINT) is signal.SIG_DFL
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize(("encoding", "blocks"), [("utf-8", True), ("ascii", False)])
def test_the_qr_code_is_drawn_with_what_the_terminal_has(monkeypatch, encoding, blocks):
    terminal = io.TextIOWrapper(io.BytesIO(), encoding)
    monkeypatch.setattr("sys.stdout", terminal)
    _show_key("http://localhost/")
    shown = terminal.buffer.getvalue().decode()
    assert ("█" in shown, "\x1b[7m" in shown) == (blocks, not blocks)
