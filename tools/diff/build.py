"""Runs one build's tools, and tells which statement printed what.

The tools do not say, and a process for each statement would be slow. So a marker, which is a parse
error, goes before each statement, and its diagnostics divide the output.
"""

import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from diff.script import Script

_MARKER = "qe_next_statement"
_MARKER_DIAGNOSTIC = re.compile(
    rf"^.* error: .*\n\)?{_MARKER};?\n\^~*\n(?:did you mean .*\n)?", re.MULTILINE
)
# These features only admit more queries, and a golden's RUN lines, which name them, are not read.
_PROMQL = (
    "--lang=promql",
    "--enable-feature=promql-experimental-functions,promql-binop-fill-modifiers",
)
_DIAGNOSTIC = re.compile(r'[^\n"]*?: ((\w+) error: .*)')
_ORDINARY_STATUSES = (0, 1, 3)


class InputError(Exception):
    """Why there can be no comparison."""


@dataclass(frozen=True)
class Output:
    text: str
    failure: str | None = None  # An error's category, "crash" or "timeout".


def _output(printed: str) -> Output:
    if error := _DIAGNOSTIC.match(printed):
        # Without the place, which the markers have shifted.
        return Output(error[1] + "\n", error[2])
    return Output(printed.removeprefix("\n"))


@dataclass(frozen=True)
class Build:
    bin_dir: Path
    options: Sequence[str] = ()  # For every tool after the parser.
    timeout: float = 60

    def tool(self, name: str) -> Path:
        return self.bin_dir.absolute() / name

    def seed_script(self, seed: int, language: str) -> bytes:
        command = [str(self.tool("qe-fuzz")), "--seed", str(seed), "--emit", "script"]
        if language != "sql":  # Older builds lack the option.
            command += ["--lang", language]
        printed, status = self._execute(command, "", stderr=subprocess.DEVNULL)
        if status != 0:
            raise InputError(f"`{' '.join(command)}` failed")
        return printed

    def outputs(self, command: Sequence[str], script: Script) -> list[Output]:
        """What the tool prints for each statement. A crash costs only the one that caused it."""
        arguments = [str(self.tool(command[0])), *command[1:], "--keep-going"]
        if command[0] != "qe-parse":
            arguments += [*self.options, *(["--from", "plan"] if script.holds_plans else [])]
        marker = f"{_MARKER}\nend" if script.holds_plans else f"{_MARKER};"
        if script.language == "promql":
            arguments += _PROMQL
            # A name alone is a query, and the statement before may lack its semicolon.
            marker = f";\n){_MARKER};"
        fatal: dict[int, Output] = {}
        indexes = range(len(script.statements))
        parts: list[str] = []
        while left := [index for index in indexes if index not in fatal]:
            text = "\n".join(f"{marker}\n{script.statements[index].text}" for index in left)
            printed, status = self._execute(arguments, text, stderr=subprocess.STDOUT)
            before, *parts = _MARKER_DIAGNOSTIC.split(printed.decode(errors="surrogateescape"))
            if status in _ORDINARY_STATUSES and len(parts) == len(left):
                break
            death = Output("timed out\n", "timeout") if status is None else _crash(status)
            if not parts and (status is None or status < 0 or status > 128):
                return [death for _ in indexes]
            if not parts or status in _ORDINARY_STATUSES:
                raise InputError(
                    f"{arguments[0]} read {len(parts)} of the {len(left)} statements of "
                    f"{script.name}, and exited with status {status}\n{before}".rstrip()
                )
            fatal[left[len(parts) - 1]] = death
        survivors = map(_output, parts)
        return [fatal.get(index) or next(survivors) for index in indexes]

    def _execute(self, command: list[str], text: str, stderr: int) -> tuple[bytes, int | None]:
        try:
            done = subprocess.run(
                command,
                input=text.encode(errors="surrogateescape"),
                stdout=subprocess.PIPE,
                stderr=stderr,
                timeout=self.timeout,
                check=False,
            )
        except subprocess.TimeoutExpired as expired:
            return expired.stdout or b"", None
        except OSError as error:
            raise InputError(f"cannot run {command[0]}: {error.strerror}") from error
        return done.stdout, done.returncode


def _crash(status: int) -> Output:
    how = f"signal {-status}" if status < 0 else f"exit status {status}"
    return Output(f"crashed with {how}\n", "crash")
