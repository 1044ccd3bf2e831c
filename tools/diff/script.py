"""Cuts a script into statements where the tools would, without parsing: many are wrong."""

import re
from dataclasses import dataclass

_SQL_TOKEN = re.compile(
    r"""(?P<comment> --[^\n]* | /\*.*?\*/ ) | /\*.* | '[^']*'? | "[^"]*"? | \w+ | \S""",
    re.VERBOSE | re.DOTALL,
)


@dataclass(frozen=True)
class Statement:
    line: int  # Where it starts, from 1.
    text: str

    @property
    def is_query(self) -> bool:
        return not re.match(r"(create|insert)\b", self.text, re.IGNORECASE)

    @property
    def is_explain(self) -> bool:
        return bool(re.match(r"explain\b|plan version(?s:.*)\nExplain\b", self.text, re.IGNORECASE))


@dataclass(frozen=True)
class Script:
    name: str
    statements: list[Statement]
    holds_plans: bool


def _sql_statements(text: str) -> list[Statement]:
    statements = []
    begin = None
    line, counted = 1, 0
    for token in _SQL_TOKEN.finditer(text):
        if begin is None and not token["comment"] and token[0] != ";":
            begin = token.start()
            line, counted = line + text.count("\n", counted, begin), begin
        elif begin is not None and token[0] == ";":
            statements.append(Statement(line, text[begin : token.end()]))
            begin = None
    return statements if begin is None else [*statements, Statement(line, text[begin:])]


def _plans(text: str) -> list[Statement]:
    statements = []
    lines = text.split("\n")
    begin = None
    for index, line in enumerate(lines):
        content = line.partition("--")[0].strip()
        if content and begin is None:
            begin = index
        if begin is not None and (content == "end" or index == len(lines) - 1):
            statements.append(Statement(begin + 1, "\n".join(lines[begin : index + 1])))
            begin = None
    return statements


def parse_script(name: str, data: bytes) -> Script:
    """Plan text is known by its suffix or its first line."""
    text = data.decode(errors="surrogateescape").removeprefix("\ufeff")
    statements = _sql_statements(text)
    if name.endswith(".plan") or (statements and statements[0].text.startswith("plan version")):
        return Script(name, _plans(text), holds_plans=True)
    return Script(name, statements, holds_plans=False)
