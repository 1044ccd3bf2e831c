"""What each adapter provides: `started()`, a context manager that gives an Engine."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

SECONDS_PER_STATEMENT = 5

Kind = Literal["data", "unsupported", "invalid", "broken"]
Rows = list[list[str | None]]  # As text that qe's casts read.


@dataclass
class RefusedError(Exception):
    kind: Kind
    message: str


@dataclass
class Engine:
    version: str
    run: Callable[[str], Rows]
    has_timeout: bool = False


def interval_text(printed: str) -> str:
    """From the form `1 mon 2 days -01:30:00.5`."""
    return re.sub(
        r"([-+]?)(\d+):(\d+):([\d.]+)",
        r"\1\2 hours \1\3 minutes \1\4 seconds",
        re.sub(r"\bmons?\b", "months", printed),
    ).replace("+", "")
