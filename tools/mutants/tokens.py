"""Reads C++ into tokens, nested by their brackets.

This is no parser. It relies on clang-format, which puts spaces around a binary operator and none
before a template's angle brackets. So `a < b` is three nodes, and `vector<int>` is a word and a
group.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

_TOKEN = re.compile(
    r"""
      (?P<blank> \s+ | //[^\n]* | /\*.*?\*/ )
    | (?P<directive> \#(?:\\\n|[^\n])* )
    | (?:u8|[uUL])?R"(?P<delimiter>[^(\s]*)\(.*?\)(?P=delimiter)"
    | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*'
    | \.?\d(?:[eEpP][-+]|['\w.])*
    | operator(?:\(\)|\[\]|[-+*/%^&|~!=<>]+) | \w+
    | (?<=\s)>>=? | (?<=\s)>= | <=> | <<=? | \.\.\. | :: | -> | \+\+ | -- | && | \|\|
    | [-+*/%^&|!=<]= | .
    """,
    re.VERBOSE | re.DOTALL,
)
_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}


class UnbalancedError(Exception):
    """The brackets of a source do not match."""


@dataclass
class Node:
    """A token, or a group: a pair of brackets with what is between them."""

    text: str  # A group's is its brackets, such as "()".
    start: int
    end: int
    space_before: bool
    space_after: bool
    children: list["Node"] = field(default_factory=list)

    @property
    def is_word(self) -> bool:
        return self.text[0].isalpha() or self.text[0] == "_"

    def is_binary(self, operators: frozenset[str]) -> bool:
        """Whether this is one of the operators, and not the `&&` of `T&& x`, for example."""
        return self.text in operators and self.space_before and self.space_after


def _tokens(source: str) -> Iterator[Node]:
    """Leaves out `#else` branches, which hold the fallbacks for other systems."""
    in_else: list[bool] = []
    for found in _TOKEN.finditer(source):
        if directive := found["directive"]:
            if re.match(r"#\s*if", directive):
                in_else.append(False)
            elif re.match(r"#\s*el", directive):
                in_else[-1:] = [True]
            elif re.match(r"#\s*endif", directive):
                del in_else[-1:]
        elif not found["blank"] and not any(in_else):
            start, end = found.span()
            before, after = source[start - 1 : start], source[end : end + 1]
            yield Node(found[0], start, end, before.isspace(), after.isspace())


def read(source: str) -> list[Node]:
    """Returns the nodes that are in no brackets."""
    open_groups = [Node("", 0, len(source), False, False)]
    previous = ""
    for token in _tokens(source):
        group = open_groups[-1]
        is_angle = not token.space_before or previous == "template"
        previous = token.text
        if token.text in ("(", "[", "{") or (token.text == "<" and is_angle):
            token.text += _CLOSERS[token.text]
            group.children.append(token)
            open_groups.append(token)
        elif token.text in (")", "]", "}") or (token.text == ">" and is_angle):
            if token.text != group.text[1:]:
                line = source.count("\n", 0, token.start) + 1
                raise UnbalancedError(f"the '{token.text}' on line {line} closes nothing")
            group.end, group.space_after = token.end, token.space_after
            open_groups.pop()
        else:
            group.children.append(token)
    if len(open_groups) > 1:
        raise UnbalancedError(f"a '{open_groups[-1].text[0]}' is never closed")
    return open_groups[0].children
