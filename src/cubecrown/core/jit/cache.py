"""Where compiled kernels are kept.

Numba does not notice a change in a module that a kernel imports. So each module's kernels go in a
folder named by a hash of its source and of all the Cubecrown source that it imports.
"""

import hashlib
import os
import re
import shutil
import sys
from functools import cache
from pathlib import Path

from cubecrown.core.folders import cache_folder

_SOURCE_ROOT = Path(__file__).parents[3]
_IMPORT = re.compile(r"^from (cubecrown[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_VERSIONS_KEPT = 3  # so that a few installed copies can share one cache


@cache
def folder_for(module: str) -> Path | None:
    """A writable folder for the kernels of `module`, or None if there can be none."""
    source = Path(sys.modules[module].__file__ or "")
    folder = cache_folder() / "kernels" / module / _fingerprint(source)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "writable").write_bytes(b"")
        os.utime(folder)
        by_age = sorted(folder.parent.iterdir(), key=lambda version: version.stat().st_mtime)
    except OSError:
        return None
    for old in by_age[:-_VERSIONS_KEPT]:
        shutil.rmtree(old, ignore_errors=True)
    return folder


def _fingerprint(source: Path) -> str:
    digest = hashlib.sha256()
    sources = [source]
    for path in sources:
        text, imported = _read(path)
        digest.update(text.encode())
        sources += [other for other in imported if other not in sources]
    return digest.hexdigest()[:16]


@cache
def _read(source: Path) -> tuple[str, list[Path]]:
    """A module's text, and the Cubecrown modules that it imports."""
    text = source.read_text(encoding="utf-8")
    candidates = []
    for module, names in _IMPORT.findall(text):
        base = _SOURCE_ROOT.joinpath(*module.split("."))
        candidates += [base.with_suffix(".py"), base / "__init__.py"]
        candidates += [base / f"{name}.py" for name in re.findall(r"\w+", names)]
    return text, [path for path in dict.fromkeys(candidates) if path.is_file()]
