"""The standard streams and the files named on the command line, whatever their encoding."""

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from cubecrown.core.errors import FormatError

_FALLBACK = "cubecrown-plain"
_PLAIN = str.maketrans({"’": "'", "−": "-", "–": "-", "…": "...", "×": "x", "±": "+/-"})


def prepare_streams() -> None:
    """No letter may stop a command, and a closed pipe must show before the exit, not during it."""
    codecs.register_error(_FALLBACK, _spell_plainly)
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_FALLBACK, line_buffering=True)


def _spell_plainly(error: UnicodeError) -> tuple[bytes | str, int]:
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].translate(_PLAIN)
    return text.encode("ascii", "backslashreplace").decode(), error.end


def can_print(text: str) -> bool:
    """Whether the terminal has all these letters."""
    return text.encode(sys.stdout.encoding, "ignore").decode(sys.stdout.encoding) == text


def write_utf8(text: str) -> None:
    """For output that is a file, and so does not follow the terminal's encoding."""
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()


@contextmanager
def opened(file: Path) -> Iterator[BinaryIO]:
    """The file, or standard input for `-`."""
    if str(file) == "-":
        yield sys.stdin.buffer
        return
    try:
        source = file.open("rb")
    except OSError as error:
        raise FormatError(f"cannot read {str(file)!r}: {error.strerror}") from None
    with source:
        yield source


def input_lines(prompt: str = "") -> Iterator[str]:
    """The lines of stdin as they come. A line that is not UTF-8 is read as Windows-1252."""
    data = _ask(prompt)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        # Only a saved file is in UTF-16, so nobody is waiting for the first answer.
        data = (data + sys.stdin.buffer.read()).decode("utf-16", "replace").encode()
    while data:
        yield from map(_text_of, data.splitlines())
        data = _ask(prompt)


def _ask(prompt: str) -> bytes:
    print(prompt, end="", flush=True)
    return sys.stdin.buffer.readline()


def _text_of(line: bytes) -> str:
    try:
        return line.decode("utf-8-sig").strip()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace").strip()
