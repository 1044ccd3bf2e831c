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
    text = re.sub(rf"((?:{directives})(?:-[A-Z0-9]+)*(?:\{{[A-Z, ]*\}})?):", r"\1{{:}}", text)
    # lit reads no RUN line after a line that ends this way.
    text = re.sub(r"END\.(?=\s*$)", "END{{[.]}}", text)
    # FileCheck would end the pattern at a carriage return, and has no escape for one.
    text = text.replace("\r", "{{[[:cntrl:]]}}")
    # A lone brace must not run into the braces that open a regular expression.
    text = text.replace("{{{", r"{{\{}}{{")
    # Editors strip trailing spaces.
    return text + "{{$}}" if text[-1:].isspace() else text
