"""Cuts a script into statements where the tools would, without parsing: many are wrong."""

import re
from dataclasses import dataclass

from diff import promql_script

_SQL_TOKEN = re.compile(
    r"""(?P<comment> --[^\n]* | /\*.*?\*/ ) | /\*.* | '[^']*'? | "[^"]*"? | \w+ | \S""",
    re.VERBOSE | re.DOTALL,
)


@dataclass(frozen=True)
class Statement:
    line: int  # Where it starts, from 1.
    text: str
    language: str = "sql"

    @property
    def is_query(self) -> bool:
        if self.language == "promql":
            return promql_script.is_query(self.text)
        return not re.match(r"(create|insert)\b", self.text, re.IGNORECASE)

    @property
    def is_explain(self) -> bool:
        explain = re.match(r"explain\b|plan version(?s:.*)\nExplain\b", self.text, re.IGNORECASE)
        return self.language == "sql" and bool(explain)


@dataclass(frozen=True)
class Script:
    name: str
    statements: list[Statement]
    holds_plans: bool
    language: str = "sql"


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


def _promql_statements(text: str) -> list[Statement]:
    return [
        Statement(text.count("\n", 0, begin) + 1, text[begin:end], "promql")
        for begin, end in promql_script.statement_extents(text)
    ]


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


def parse_script(name: str, data: bytes, language: str = "sql") -> Script:
    """Plan text is known by its suffix or its first line. A suffix overrides `language`."""
    text = data.decode(errors="surrogateescape").removeprefix("\ufeff")
    statements = _sql_statements(text)
    if name.endswith(".plan") or (statements and statements[0].text.startswith("plan version")):
        return Script(name, _plans(text), holds_plans=True)
    if name.endswith(".promql") or (language == "promql" and not name.endswith(".sql")):
        return Script(name, _promql_statements(text), holds_plans=False, language="promql")
    return Script(name, statements, holds_plans=False)
