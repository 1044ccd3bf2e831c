"""What the toolchain says of a query. Each report is true if all is well, so a test can assert it.

Only the tools link the solver, so `equivalent` and `check` run the ones that come with the package.
"""

import os
from collections.abc import Iterator
from typing import Any, NamedTuple

from qe import _native
from qe.errors import InputError, InternalError


class Explanation(NamedTuple):
    """The optimizer's account of a query, with the fields of `qe-explain --format json`."""

    report: dict[str, Any]

    @property
    def plan(self) -> dict[str, Any]:
        """The chosen plan's root."""
        root: dict[str, Any] = self.report["chosen_plan"]
        return root

    def operators(self) -> list[dict[str, Any]]:
        """The chosen plan's operators, each before its inputs."""
        return [operator for _, operator in _walk(self.plan, 0)]

    def __repr__(self) -> str:
        return "\n".join(
            f"{'  ' * depth}{operator['operator']}"
            + "".join(f" {key}={operator[key]:g}" for key in _SHOWN_FIELDS if key in operator)
            for depth, operator in _walk(self.plan, 0)
        )


_SHOWN_FIELDS = ("rows", "actual_rows")


def _walk(operator: dict[str, Any], depth: int) -> Iterator[tuple[int, dict[str, Any]]]:
    yield depth, operator
    for below in operator["subqueries"] + operator["inputs"]:
        yield from _walk(below, depth + 1)


class Verification(NamedTuple):
    """True if every plan ran on every path, and all agreed."""

    mismatch: str | None
    gaps: list[str]
    """What was left out, such as plans that would take the oracle too long."""
    plans: int
    paths: int
    error: str | None
    """The message of the error that the query itself gives, on all paths alike."""
    summary: str

    def __bool__(self) -> bool:
        return self.mismatch is None and not self.gaps


class Equivalence(NamedTuple):
    """True if the verdict is `proved` or `bounded`. The others are `differ` and `unknown`."""

    verdict: str
    bound: int | None = None
    """For `bounded`: no database with up to so many rows a table tells the queries apart."""
    reason: str | None = None
    tables: str | None = None
    """For `differ`: a script that makes a database on which they do."""
    diff: str | None = None
    """The rows there that only the first query gives (-), and that only the second does (+)."""

    def __bool__(self) -> bool:
        return self.verdict in ("proved", "bounded")


class Tie(NamedTuple):
    """A clause that picks among rows, with the fields of `qe-check --format json`."""

    clause: str
    line: int
    column: int
    verdict: str
    reason: str | None = None
    tie_breaker: str | None = None
    tables: str | None = None
    answers: list[list[str]] | None = None
    is_hit: bool | None = None


class Determinacy(NamedTuple):
    """True if the verdict is `determined`. The others are `open` and `unknown`."""

    verdict: str
    ties: list[Tie]

    def __bool__(self) -> bool:
        return self.verdict == "determined"


def _ask(tool: str, schema: str, queries: list[str], *options: str) -> dict[str, Any]:
    import json
    import subprocess
    import tempfile

    from qe._session import connect

    # A mistake is found here first, where it becomes an exception with its place.
    with connect(writes_files=False) as session:
        session.sql(schema)
        for query in queries:
            session.stage(query, "bound")

    with tempfile.TemporaryDirectory(prefix="qe-") as folder:
        paths = [os.path.join(folder, f"{number}.sql") for number in range(len(queries) + 1)]
        for path, text in zip(paths, [schema, *queries], strict=True):
            with open(path, "w", encoding="utf-8", newline="") as file:
                file.write(text)
        program = os.path.join(os.path.dirname(_native.__file__), "bin", tool)
        done = subprocess.run(
            [program, "--format=json", *options, "--schema", *paths],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
    if not done.stdout:
        raise (InputError if done.returncode == 1 else InternalError)(done.stderr.strip())
    answer: dict[str, Any] = json.loads(done.stdout)
    return answer


def equivalent(
    first: str, second: str, *, schema: str = "", ignore_errors: bool = False
) -> Equivalence:
    """Whether two queries give the same answer on all data that `schema`, a script, allows.

    With `ignore_errors`, databases on which a query fails are left aside.
    """
    answer = _ask("qe-equiv", schema, [first, second], *["--ignore-errors"] * ignore_errors)
    found = answer.get("counterexample", {})
    return Equivalence(
        answer["verdict"],
        answer.get("bound"),
        answer.get("reason"),
        found.get("tables"),
        found.get("diff"),
    )


def check(query: str, *, schema: str = "") -> Determinacy:
    """Whether SQL determines the query's rows, or leaves a tie that another engine may break."""
    answer = _ask("qe-check", schema, [query])
    return Determinacy(answer["verdict"], [Tie(**tie) for tie in answer["ties"]])
