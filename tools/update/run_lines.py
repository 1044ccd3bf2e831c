"""What a RUN line means. lit.cfg.py, qe-update and qe-test all take it from here."""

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
    (r"%check\b", _CHECK),
    (r"%match\b", _MATCH),
    (r"%exit\b", "expect-exit"),
    (r"%engines\b", "on-each-engine"),
    (r"%without\b", "without-guard"),
    (r"%fired\b", "rules-fired"),
]

_WITH_PREFIX = re.compile(r"(%check|%match)\(([\w-]+)\)")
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


def substitutions(text: str, bin_dir: Path) -> list[tuple[str, str]]:
    """Regular expressions and their replacements, in order, for the RUN lines in `text`."""
    # Newer releases of lit take a replacement literally, so each prefix needs an entry of its own.
    prefixes = {
        re.escape(use[0]): f"{use[1]} --check-prefix={use[2]}"
        for use in _WITH_PREFIX.finditer(text)
    }
    return [*prefixes.items(), *_SUBSTITUTIONS, (r"%bin\b", _replacement(bin_dir.resolve()))]


def path_substitutions(script: Path, folder: Path, scratch: Path) -> list[tuple[str, str]]:
    """The same for %s, %S and %t. Unlike lit's own, these stay one word if a path has spaces."""
    paths = {"%s": script, "%[Sp]": folder, "%t": scratch}
    return [(pattern, _replacement(path)) for pattern, path in paths.items()]


def quoted(path: Path) -> str:
    """The path as one word of a RUN line, in which no later substitution can match."""
    if "%" not in str(path):
        return shlex.quote(str(path))
    return "'" + str(path).replace("'", "'\"'\"'").replace("%", "%''") + "'"


def _replacement(path: Path) -> str:
    return quoted(path).replace("\\", "\\\\")


def features(bin_dir: Path) -> set[str]:
    """What a golden's REQUIRES line may ask for."""
    has_parquet = (bin_dir.resolve().parent / "lib/qe/libqe_parquet.so").exists()
    return {"long", "parquet"} if has_parquet else {"long"}


def llvm_folder() -> Path:
    """Where Debian keeps lit and FileCheck: version 19's folder, or else the newest one."""
    if chosen := os.environ.get("QE_LLVM"):
        return Path(chosen).resolve()
    usual = Path("/usr/lib/llvm-19")
    found = [tool.parents[1] for tool in usual.parent.glob("llvm-[0-9][0-9]/bin/FileCheck")]
    return usual if usual in found else max(found, default=usual)


def search_path(bin_dir: Path) -> str:
    """The PATH of a RUN line. Debian keeps FileCheck, not and split-file off the usual one."""
    folders = [
        bin_dir.resolve(),
        Path(__file__).resolve().parent / "helpers",
        llvm_folder() / "bin",
    ]
    return os.pathsep.join([*map(str, folders), os.environ.get("PATH", os.defpath)])


def execute(
    command: str, golden: Path, copy: Path, bin_dir: Path, root: Path
) -> subprocess.CompletedProcess[bytes]:
    """Runs a command in the folder `root` as lit would, but with `copy` as %s."""
    paths = path_substitutions(copy, golden.resolve().parent, Path(f"{copy}.tmp"))
    parts = command.split("%%")
    for pattern, replacement in [*substitutions(command, bin_dir), *paths]:
        parts = [re.sub(pattern, replacement, part) for part in parts]
    command = "%".join(parts)
    try:
        return subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            cwd=root,
            env={**os.environ, "PATH": search_path(bin_dir)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired as timeout:
        raise UpdateError(f"timed out: {command}") from timeout
