"""Finds the statements of a PromQL script, as engine/promql/splitter.h does.

That asks the parser whether a query is complete. Here the tokens at a line's end and at the next
line's start decide, which comes to the same for any query that parses.
"""

import re
from collections.abc import Iterator

_TOKEN = re.compile(
    r"""\#[^\n]* | "(?:\\.|[^"\\\n])*"? | '(?:\\.|[^'\\\n])*'? | `[^`]*`? | [\w:.]+ | \S""",
    re.VERBOSE,
)
_LOAD = re.compile(r"load(_with_nhcb)?[ \t]+\d")
_AFTER_LOAD = re.compile(rf"eval |clear[ \t\r]*$|{_LOAD.pattern}", re.MULTILINE)
_BLANK_OR_COMMENT_LINE = re.compile(r"\n[ \t\r]*[\n#]")
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")
_INFIX = r"[-+*/%^=!<>@]|and|or|unless|atan2|offset|by|without"
_MODIFIER = r"(?:on|ignoring|group_left|group_right|fill|fill_left|fill_right)(?: \([^()]*\))?"
# These match tokens that are joined by single spaces.
_INCOMPLETE = re.compile(
    rf"(?: (?:{_INFIX}|bool|{_MODIFIER})|^\w+ (?:by|without) \([^()]*\)"
    r"|^eval (?:instant at|range from [^(]* step) (?:- )?\S+)$",
    re.IGNORECASE,
)
_CONTINUES = re.compile(rf"{_INFIX}|\[", re.IGNORECASE)


def _ends_before(text: str, taken: list[re.Match[str]], token: re.Match[str]) -> bool:
    gap = text[taken[-1].end() : token.start()]
    if "\n" not in gap:
        return False
    if _LOAD.match(text, taken[0].start()):
        return bool(_BLANK_OR_COMMENT_LINE.search(gap) or _AFTER_LOAD.match(text, token.start()))
    words = [earlier[0] for earlier in taken]
    if words == ["clear"]:
        return True
    depth = sum(map(words.count, "({[")) - sum(map(words.count, ")}]"))
    if depth > 0 or _INCOMPLETE.search(" ".join(words)):
        return False
    follows_name = token[0] in "({" and words[-1].isidentifier()
    return bool(_BLANK_LINE.search(gap)) or not (follows_name or _CONTINUES.fullmatch(token[0]))


def statement_extents(text: str) -> Iterator[tuple[int, int]]:
    """Each statement's offsets, with its semicolon if it has one."""
    taken: list[re.Match[str]] = []
    for token in _TOKEN.finditer(text):
        if token[0].startswith("#"):
            continue
        if taken and _ends_before(text, taken, token):
            yield taken[0].start(), taken[-1].end()
            taken = []
        if token[0] != ";":
            taken.append(token)
        elif taken:
            yield taken[0].start(), token.end()
            taken = []
    if taken:
        yield taken[0].start(), taken[-1].end()


def is_query(statement: str) -> bool:
    return not (_LOAD.match(statement) or re.fullmatch(r"clear\s*;?", statement))
