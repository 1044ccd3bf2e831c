"""Records a file's results in it. A plain script becomes a golden by gaining a RUN line."""

import os
import re
import shlex
from pathlib import Path

from update import run_lines
from update.golden import decode, encode, updated
from update.run_lines import UpdateError

# For each kind of plain script, what starts a comment and the command that runs it.
_RUNNERS = {
    ".sql": ("--", "qe-run --format csv"),
    ".promql": ("#", "qe-run --lang promql --format csv"),
}


def has_run_line(text: str) -> bool:
    return re.search(r"^[^\w\n]*RUN:", text, re.MULTILINE) is not None


def update_command(file: Path) -> str:
    return f"qe-test --update {shlex.quote(str(file))}"


def why_not_ready(file: Path) -> str | None:
    """What the user must do before the file can pass, such as to record its output."""
    if "\\" in str(file.resolve()):
        return f"{file}: lit cannot run a file whose path has a backslash. Rename it."
    text = decode(file.read_bytes())
    if has_run_line(text):
        prefixes = {run.prefix for run in run_lines.parse(text.split("\n")) if run.prefix}
        if all(re.search(rf"\b{prefix}(-[A-Z]+)?:", text) for prefix in prefixes):
            return None
    elif file.suffix not in _RUNNERS:
        return f"{file} has no RUN line. Add one that says which command to run."
    return (
        f"{file} has no expected output yet. To record it, run\n"
        f"  {update_command(file)}\n"
        "Then check the recorded lines, and commit them."
    )


def _data_option(file: Path, root: Path) -> str:
    """Names the nearest folder `data`, beside the file or above it, but not above `root`."""
    own = file.resolve().parent
    for folder in [own, *(parent for parent in own.parents if parent.is_relative_to(root))]:
        if (folder / "data").is_dir():
            return f" --data %S/{os.path.relpath(folder / 'data', own)}"
    return ""


def _with_run_line(file: Path, text: str, bin_dir: Path, root: Path) -> str:
    # A remark such as `-- HOW TO RUN: psql < this.sql` must not turn into a command.
    if "RUN:" in text:
        line = text.count("\n", 0, text.index("RUN:")) + 1
        raise UpdateError(f"line {line}: lit would run what follows `RUN:` as a command; reword it")
    leader, command = _RUNNERS[file.suffix]
    command += (_data_option(file, root) if file.suffix == ".sql" else "") + " %s"
    # This run is on the file itself, so that an error cites the line that the user sees.
    done = run_lines.execute(command, file, file.resolve(), bin_dir, root)
    if done.returncode != 0:
        said = done.stderr.decode(errors="replace").rstrip()
        raise UpdateError(f"the script fails, so nothing was recorded\n{said}")
    return f"{leader} RUN: {command} | %check\n\n" + text.removeprefix("\ufeff")


def recorded(file: Path, bin_dir: Path, root: Path) -> bytes:
    """The file's content with today's results. Raises UpdateError if they cannot be recorded."""
    text = decode(file.read_bytes())
    if not has_run_line(text) and file.suffix in _RUNNERS:
        text = _with_run_line(file, text, bin_dir, root)
    return encode(updated(file, text, bin_dir, root))
