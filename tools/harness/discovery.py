"""Finds the tests among the paths that the user gave."""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from harness.recording import has_run_line
from update.golden import decode
from update.main import SUFFIXES

_COMMENT_OR_QUOTE = re.compile(r"""'[^']*'|"[^"]*"|--[^\n]*|/\*.*?\*/""", re.DOTALL)
_SETS_UP = re.compile(r"\s*($|(ALTER|CREATE|DELETE|DROP|INSERT|SET|UPDATE)\b)", re.IGNORECASE)


def _files_under(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if name != "data" and name[0] != ".")
        for name in sorted(names):
            if name.endswith(SUFFIXES) and name[0] != ".":
                yield Path(parent, name)


def _only_sets_up(file: Path) -> bool:
    """Whether it is plain SQL without a query, such as a schema, which has no results to check."""
    text = decode(file.read_bytes()).removeprefix("\ufeff")
    if file.suffix != ".sql" or has_run_line(text):
        return False
    return all(map(_SETS_UP.match, _COMMENT_OR_QUOTE.sub(" ", text).split(";")))


def find_tests(paths: list[Path]) -> list[Path]:
    """Each test once. Raises OSError for a path that holds none, since it is probably a mistake."""
    tests: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            raise OSError(f"{path}: no such file or folder")
        if not path.is_dir() and path.suffix not in SUFFIXES:
            raise OSError(f"{path} is not a test: its name must end in {', '.join(SUFFIXES)}")
        found = []
        for file in _files_under(path) if path.is_dir() else [path]:
            if _only_sets_up(file):
                print(f"{file}:1: note: not a test, since it has no query", file=sys.stderr)
            else:
                found.append(file)
        if not found:
            raise OSError(f"no test found in {path}")
        for file in found:
            tests.setdefault(file.resolve(), file)
    return list(tests.values())
