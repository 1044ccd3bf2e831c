"""The command line of qe-test."""

import argparse
import difflib
import sys
from dataclasses import replace
from pathlib import Path

from harness import report
from harness.discovery import find_tests
from harness.lit_process import find_lit, run_lit
from harness.recording import recorded, update_command, why_not_ready
from harness.report import Result
from update.run_lines import UpdateError

_INTERRUPTED = 130


def _prepare(file: Path, update: bool, bin_dir: Path, root: Path) -> str | None:
    """Updates the file if asked to, and returns what keeps it from running, if anything does."""
    try:
        if update and (new := recorded(file, bin_dir, root)) != file.read_bytes():
            file.write_bytes(new)
            print(report.printable(f"updated: {file}"), flush=True)
        return why_not_ready(file)
    except (UpdateError, OSError) as error:
        return f"{file}: error: {error}"


def _explained(result: Result, bin_dir: Path, root: Path) -> Result:
    """If a test failed because its output changed, a diff says so more clearly than lit's log."""
    if result.outcome != "failed" or "\nTimeout: " in result.detail:
        return result
    try:
        contents = result.file.read_bytes(), recorded(result.file, bin_dir, root)
    except (UpdateError, OSError):
        return result
    old, new = (content.decode(errors="replace").splitlines() for content in contents)
    if old == new:
        return result
    lines = [
        "The output differs from the recorded one.",
        *difflib.unified_diff(old, new, "recorded", "now", lineterm=""),
        f"If the new output is right, run: {update_command(result.file)}",
    ]
    return replace(result, detail="\n".join(lines))


def _run(options: argparse.Namespace, bin_dir: Path) -> int:
    root = Path.cwd()
    lit = find_lit(bin_dir)
    files = find_tests(options.paths)
    problems = {file: _prepare(file, options.update, bin_dir, root) for file in files}
    results = [Result(file, "failed", problem) for file, problem in problems.items() if problem]
    ready = [file for file in files if not problems[file]]
    for result in run_lit(lit, ready, bin_dir, root, options.jobs):
        results.append(_explained(result, bin_dir, root))
    results.sort(key=lambda result: result.file)
    print(report.as_text(results), flush=True)
    if options.junit:
        options.junit.parent.mkdir(parents=True, exist_ok=True)
        options.junit.write_bytes(report.as_junit(results))
    return 1 if report.count(results, "failed") else 0


def main(arguments: list[str], bin_dir: Path, version: str = "unbuilt") -> int:
    parser = argparse.ArgumentParser(
        prog="qe-test",
        description="Runs goldens: SQL files that hold their own expected results.",
        epilog="Examples:\n  qe-test --update tests/revenue.sql\n  qe-test --junit qe.xml tests",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"qe-test {version}")
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a test or a folder")
    parser.add_argument(
        "--update", action="store_true", help="first record today's results in the files"
    )
    parser.add_argument("--junit", type=Path, metavar="FILE", help="also write a JUnit report")
    parser.add_argument(
        "-j", "--jobs", type=int, metavar="N", help="tests to run at once; default one a core"
    )
    options = parser.parse_intermixed_args(arguments)
    if options.jobs is not None and options.jobs < 1:
        parser.error("--jobs must be at least 1")
    try:
        return _run(options, bin_dir)
    except OSError as error:
        print(report.printable(f"qe-test: error: {error}"), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
