"""Turns a line of output into a FileCheck pattern that matches it."""

import re
from collections.abc import Iterable

# Before a colon, these are directives to lit or FileCheck wherever they stand in a line.
_KEYWORDS = ("RUN", "COM", "XFAIL", "REQUIRES", "UNSUPPORTED", "DEFINE", "ALLOW_RETRIES")


def escape(text: str, prefixes: Iterable[str], folders: Iterable[str]) -> str:
    """Matches `text` literally, except that the folders, which vary by clone, match anything."""
    text = re.sub(r"[{\[]{2,}", lambda run: "{{" + re.escape(run[0]) + "}}", text)
    for folder in folders:
        text = text.replace(folder + "/", "{{.*}}")
    directives = "|".join([*_KEYWORDS, *prefixes])
    text = re.sub(rf"((?:{directives})(?:-[A-Z0-9]+)*):", r"\1{{:}}", text)
    # Editors strip trailing spaces.
    return text + "{{$}}" if text[-1:].isspace() else text
