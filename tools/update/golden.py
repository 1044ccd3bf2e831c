"""Computes a golden's text with fresh CHECK lines.

The tools do not say which statement printed what. So a command runs on the file cut off after each
statement in turn, and a statement owns the lines that it added.
"""

import re
import tempfile
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from update import patterns, run_lines
from update.fired import CLAIM
from update.run_lines import RunLine, UpdateError
from update.statements import promql_statement_ends, statement_ends

_OPT_OUT = re.compile(r"^\W+qe-update: off\b", re.MULTILINE)
_DIAGNOSTIC = re.compile(r"([^:]*:)(\d+)(:\d+: .*)")


@dataclass(frozen=True)
class Printed:
    """A line of output. One that cites a line of the golden is split around the number."""

    text: str
    cited: int | None = None
    rest: str = ""


@dataclass(frozen=True)
class Check:
    after: int  # The number of the script line that it follows.
    run: RunLine
    printed: Printed
    first: bool


class Script:
    """A golden without its generated lines, and a scratch copy for commands to read."""

    def __init__(
        self, golden: Path, lines: list[str], scratch: Path, bin_dir: Path, root: Path
    ) -> None:
        self.golden = golden
        self.lines = lines
        self.copy = scratch / golden.name
        self.bin_dir = bin_dir
        self.root = root
        self.runs = run_lines.parse(lines)
        # What split-file cuts out are inputs, which must not have comments put among them.
        if any(run.command.startswith("split-file ") for run in self.runs):
            self.ends: list[int] = []
        elif golden.suffix == ".promql":
            self.ends = promql_statement_ends(lines)
        else:
            self.ends = statement_ends(lines, self.runs[0].leader)

    def checks(self) -> list[Check]:
        by_prefix: dict[str, list[Printed]] = {}
        checks = []
        for run in self.runs:
            if run.prefix is None:
                continue
            output = self._output(run, self.lines, must_succeed=True)
            if not output:
                raise UpdateError(f"`{run.command}` prints nothing; check that with `| count 0`")
            printed = self._with_citations(run, output)
            if run.prefix not in by_prefix:
                by_prefix[run.prefix] = printed
                owned = zip(self._owners(run, output), printed, strict=True)
                checks += [Check(end, run, line, i == 0) for i, (end, line) in enumerate(owned)]
            elif by_prefix[run.prefix] != printed:
                raise UpdateError(f"`{run.command}` differs from an earlier {run.prefix} command")
        return sorted(checks, key=lambda check: check.after)

    def _output(self, run: RunLine, lines: list[str], must_succeed: bool = False) -> list[str]:
        self.copy.write_bytes(encode("".join(line + "\n" for line in lines)))
        # An earlier line may write a file that this one reads. %fired writes none, and is slow.
        for earlier in self.runs:
            if earlier.end < run.end and not earlier.prefix and "%fired" not in earlier.command:
                run_lines.execute(earlier.command, self.golden, self.copy, self.bin_dir, self.root)
        done = run_lines.execute(run.command, self.golden, self.copy, self.bin_dir, self.root)
        if must_succeed and done.returncode != 0:
            said = (done.stderr or done.stdout).decode(errors="replace").rstrip()
            raise UpdateError(f"`{run.command}` exits with status {done.returncode}\n{said}")
        output = decode(done.stdout).replace("\r\n", "\n")  # As FileCheck reads it.
        return output.removesuffix("\n").split("\n") if output else []

    def _owners(self, run: RunLine, output: list[str]) -> list[int]:
        """For each line of output, the script line that its check should follow."""
        if not self.ends or self._output(run, []) == output:
            return [run.end] * len(output)
        owners: list[int] = []
        for end in self.ends[:-1]:
            pairs = zip(self._output(run, self.lines[:end]), output, strict=False)
            shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
            owners += [end] * (shared - len(owners))
        return owners + [self.ends[-1]] * (len(output) - len(owners))

    def _with_citations(self, run: RunLine, output: list[str]) -> list[Printed]:
        """Finds the numbers that cite the golden: those that move when comments are added.

        The file name cannot tell, since <stdin> may be the golden or a plan from a pipe.
        """
        padded = [run.leader]
        for number, line in enumerate(self.lines, 1):
            padded += [line, run.leader] if number in self.ends else [line]
        moved = self._output(run, padded)
        if len(moved) != len(output):
            raise UpdateError(f"`{run.command}` prints something else once comments are added")

        printed = []
        for before, after in zip(output, moved, strict=True):
            if before == after:
                printed.append(Printed(before))
                continue
            if place := _DIAGNOSTIC.fullmatch(before):
                cited = int(place[2])
                shift = 1 + sum(end < cited for end in self.ends)
                if after == f"{place[1]}{cited + shift}{place[3]}":
                    printed.append(Printed(place[1], cited, place[3]))
                    continue
            raise UpdateError(f"output changes once comments are added:\n{before}\n{after}")
        for edge in (0, -1):
            if not output[edge]:
                printed[edge] = Printed(run_lines.BLANK)
        return printed


def encode(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def decode(data: bytes) -> str:
    """Keeps invalid UTF-8, which a golden about bad input may hold."""
    return data.decode(errors="surrogateescape")


def _render(lines: list[str], checks: list[Check], folders: list[str]) -> str:
    prefixes = {check.run.prefix for check in checks if check.run.prefix}
    width = max(map(len, prefixes)) + len("-NEXT")
    prefixes |= run_lines.hand_written_prefixes(run_lines.parse(lines))
    blocks: dict[int, list[str]] = {}
    for earlier_checks, check in enumerate(checks):
        printed = check.printed
        pattern = patterns.escape(printed.text, prefixes, folders)
        if printed.cited is not None:
            own_line = check.after + earlier_checks + 1
            cited_line = printed.cited + sum(other.after < printed.cited for other in checks)
            pattern += f"[[@LINE{cited_line - own_line:+}]]"
            pattern += patterns.escape(printed.rest, prefixes, folders)
        suffix = "" if check.first else "-NEXT" if pattern else "-EMPTY"
        # Right-aligned, so that trees and tables line up.
        directive = f"{check.run.prefix}{suffix}".rjust(width)
        blocks.setdefault(check.after, []).append(f"{check.run.leader} {directive}:{pattern}")
    return "".join(
        line + "\n"
        for number, kept in enumerate(lines, 1)
        for line in [kept, *blocks.get(number, [])]
    )


def _protect_hand_written(lines: list[str], runs: list[RunLine]) -> None:
    """Refuses a golden in which an update would erase a check, or in which nothing reads one."""
    generated = [
        rf"\s*{re.escape(run.leader)}\s*({run.prefix}(-(NOT|SAME|DAG|LABEL|COUNT-\d+))?"
        r"((-NEXT)?\{LITERAL\})?):"
        for run in runs
        if run.prefix
    ]
    prefixes = {run.prefix for run in runs}
    if prefixes & {"FIRED", "NOT-FIRED"}:
        raise UpdateError("FIRED and NOT-FIRED belong to `%fired`; give `%check` another prefix")
    for number, line in enumerate(lines, 1):
        if CLAIM.match(line) and not any("%fired" in run.command for run in runs):
            raise UpdateError(f"line {number}: nothing checks this; add `RUN: %fired %s`")
        for pattern in generated:
            if (check := re.match(pattern, line)) and check[1] not in prefixes:
                raise UpdateError(
                    f"line {number}: {check[1]} is hand-written; "
                    "give it a prefix of its own, read by `%match(PREFIX)`"
                )


def updated(golden: Path, text: str, bin_dir: Path, root: Path = run_lines.ROOT) -> str:
    """`text`, with the lines of each prefix that a `%check` reads written anew.

    The commands run in the folder `root`.
    """
    if _OPT_OUT.search(text):
        return text
    lines = text.removesuffix("\n").split("\n")
    runs = run_lines.parse(lines)
    _protect_hand_written(lines, runs)
    directives = [
        rf"\s*{re.escape(run.leader)}\s*{run.prefix}(-NEXT|-EMPTY)?:" for run in runs if run.prefix
    ]
    if not directives:
        return text
    lines = [line for line in lines if not re.match("|".join(directives), line)]
    with tempfile.TemporaryDirectory() as scratch:
        checks = Script(golden, lines, Path(scratch), bin_dir, root).checks()
    return _render(lines, checks, [scratch, str(root)])
