"""What a RUN line means. lit.cfg.py and qe-update both take it from here."""

import os
import re
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
if not (ROOT / "lit.cfg.py").exists():
    ROOT = Path.cwd()  # Installed, it works on the checkout that it is run in.
TIMEOUT_SECONDS = 300

# FileCheck cannot tell whether the first or last line is blank, so %check spells those out.
BLANK = "<blank>"
_MATCH = "FileCheck --strict-whitespace --match-full-lines %s"
_CHECK = f"sed -e '1s/^$/{BLANK}/' -e '$s/^$/{BLANK}/' | {_MATCH} --implicit-check-not='{{{{.}}}}'"

_SUBSTITUTIONS = [
    (r"%(check|match)\(([\w-]+)\)", r"%\1 --check-prefix=\2"),
    (r"%check\b", _CHECK),
    (r"%match\b", _MATCH),
    (r"%exit\b", "expect-exit"),
    (r"%engines\b", "on-each-engine"),
    (r"%without\b", "without-guard"),
    (r"%fired\b", "rules-fired"),
]

_RUN = re.compile(r"\s*(\S+)\s*RUN:(.*)")
_END = re.compile(r"END\.\s*$")  # lit reads no commands after it.
_PIPED_TO_CHECK = re.compile(r"(.*)\|\s*%check(?:\(([\w-]+)\)|\s+--check-prefix[= ]([\w-]+))?")


class UpdateError(Exception):
    """Why a golden cannot be updated."""


@dataclass(frozen=True)
class RunLine:
    end: int  # The number of its last line, from 1.
    leader: str  # What starts the comment.
    command: str  # Without the final `| %check`.
    prefix: str | None  # That of the final `| %check`, if there is one.


def parse(lines: list[str]) -> list[RunLine]:
    runs = []
    command = ""
    for number, line in enumerate(lines, 1):
        if _END.search(line):
            break
        if not (run := _RUN.match(line)):
            continue
        command += run[2].strip()
        if command.endswith("\\"):
            command = command[:-1] + " "
            continue
        prefix = None
        if checked := _PIPED_TO_CHECK.fullmatch(command):
            command, prefix = checked[1].strip(), checked[2] or checked[3] or "CHECK"
        if "%check" in command:
            raise UpdateError(f"line {number}: `| %check` or `| %check(PREFIX)` must end the line")
        runs.append(RunLine(number, run[1], command, prefix))
        command = ""
    return runs


def hand_written_prefixes(runs: list[RunLine]) -> set[str]:
    """The prefixes that `%match` or a plain FileCheck may read."""
    commands = "\n".join(run.command for run in runs)
    named = re.findall(r"(?:%match\(|-check-prefix(?:es)?[= ])([\w,-]+)", commands)
    default = ["CHECK"] if re.search(r"%match(?!\()|FileCheck", commands) else []
    return {prefix for names in named + default for prefix in names.split(",") if prefix}


def substitutions(bin_dir: Path) -> list[tuple[str, str]]:
    """Regular expressions and their replacements, in order, for testing the tools in `bin_dir`."""
    return [*_SUBSTITUTIONS, (r"%bin\b", shlex.quote(str(bin_dir.resolve())))]


def search_path(bin_dir: Path) -> str:
    """The PATH of a RUN line. Debian keeps FileCheck, not and split-file off the usual one."""
    folders = [bin_dir.resolve(), ROOT / "ci" / "helpers", "/usr/lib/llvm-19/bin"]
    return os.pathsep.join([*map(str, folders), os.environ.get("PATH", os.defpath)])


def execute(
    command: str, golden: Path, copy: Path, bin_dir: Path
) -> subprocess.CompletedProcess[bytes]:
    """Runs a command as lit would, but with `copy` as %s."""
    for pattern, replacement in substitutions(bin_dir):
        command = re.sub(pattern, replacement, command)
    folder = str(golden.resolve().parent)
    values = {"%": "%", "s": str(copy), "S": folder, "p": folder, "t": f"{copy}.tmp"}
    command = re.sub(r"%([%sSpt])", lambda found: values[found[1]], command)
    try:
        return subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            cwd=ROOT,
            env={**os.environ, "PATH": search_path(bin_dir)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired as timeout:
        raise UpdateError(f"timed out: {command}") from timeout
