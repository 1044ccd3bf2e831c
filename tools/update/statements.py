"""Finds where a golden's statements end, without parsing them: many are wrong on purpose."""

import re

from diff.promql_script import statement_extents

_TOKEN = re.compile(
    r"""
      '[^']*' | "[^"]*" | --[^\n]* | /\*.*?\*/
    | (?P<semicolon> ; (?= [ \t]* (?:--|$) ) )
    | (?P<plan> ^plan[ ]version )
    | (?P<end> ^end$ )
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)


def statement_ends(lines: list[str], leader: str) -> list[int]:
    """The numbers, from 1, of the lines on which a statement or a plan ends."""
    text = "\n".join(lines)
    ends = set()
    in_plan = False
    for token in _TOKEN.finditer(text):
        if token["plan"]:
            in_plan = True
        # Outside a plan, `end` closes a CASE.
        elif token["semicolon"] or (token["end"] and in_plan):
            in_plan = False
            ends.add(text.count("\n", 0, token.start()) + 1)
    # The last statement needs no semicolon.
    code = [n for n, line in enumerate(lines, 1) if line.strip() and not line.startswith(leader)]
    return sorted(ends.union(code[-1:]))


def promql_statement_ends(lines: list[str]) -> list[int]:
    """The same for a PromQL script."""
    text = "\n".join(lines)
    return sorted({text.count("\n", 0, end - 1) + 1 for _, end in statement_extents(text)})
