"""The command line of qe-diff."""

import argparse
import io
import os
import re
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain
from pathlib import Path

from diff.build import Build, InputError
from diff.compare import STAGES, Comparison, Severity, compare
from diff.report import Summary, describe
from diff.script import parse_script

Job = Path | int  # A script or a seed.
_SUFFIXES = (".sql", ".promql", ".plan")


def _seeds(text: str) -> range:
    ends = re.fullmatch(r"([0-9]+)\.\.([0-9]+)", text)
    if not ends or int(ends[1]) > int(ends[2]):
        raise argparse.ArgumentTypeError(f"'{text}' is not A..B with A <= B")
    return range(int(ends[1]), int(ends[2]) + 1)


def _at_least(lowest: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not lowest <= int(text) <= 1_000_000:
            raise argparse.ArgumentTypeError(f"{text} is not from {lowest} to 1000000")
        return int(text)

    return number


def _parse(arguments: list[str], version: str) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="qe-diff",
        description="Prints where two builds first differ on each query, the worst query first.",
        epilog="Exit status: 0 no difference of the --fail-on class or worse; 1 bad input;\n"
        "2 wrong usage; 3 such a difference.\n\nExamples:\n"
        '  qe-diff "$(ci/build --rev main)" build/bin goldens\n'
        "  qe-diff old/bin new/bin --seeds 0..99 --fail-on answer",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("old", type=Path, metavar="OLD_BIN_DIR")
    add("new", type=Path, metavar="NEW_BIN_DIR")
    add("paths", nargs="*", type=Path, metavar="PATH", help="a script, a golden or a folder")
    add("--seeds", type=_seeds, metavar="A..B", help="also these seeds of the old build's qe-fuzz")
    add(
        "--lang",
        choices=["sql", "promql"],
        default="sql",
        help="of the seeds, and of files whose suffix does not tell; default sql",
    )
    add(
        "--fail-on",
        choices=[severity.name.lower() for severity in Severity],
        default="estimates",
        help="the mildest difference that exits with 3; default estimates, which is any",
    )
    add("--table", action="append", default=[], metavar="NAME=PATH", help="a file as a table")
    add("--data", action="append", default=[], metavar="DIR", help="each file in DIR as a table")
    add("--series", action="append", default=[], metavar="PATH", help="a file of series")
    add("--enable-feature", action="append", default=[], metavar="A,B", help="of PromQL")
    add("--lines", type=_at_least(0), default=12, metavar="N", help="of each diff; default 12")
    add("--jobs", type=_at_least(1), default=os.cpu_count() or 1, metavar="N", help="at once")
    add(
        "--timeout",
        type=_at_least(1),
        default=60,
        metavar="SECONDS",
        help="for one tool on one script; default 60",
    )
    add("--version", action="version", version=f"qe-diff {version}")
    options = parser.parse_intermixed_args(arguments)
    if not options.paths and not options.seeds:
        parser.error("nothing to compare on: give a PATH or --seeds")
    return options


def _scripts_in(path: Path) -> list[Path]:
    if path.suffix == ".test":
        raise InputError(f"{path} holds commands, not statements; run it with ci/lit -D bin=DIR")
    if not path.is_dir():
        return [path]
    scripts = sorted(
        file
        for file in path.rglob("*")
        if file.suffix in _SUFFIXES and "data" not in file.relative_to(path).parts
    )
    if not scripts:
        raise InputError(f"{path} holds no .sql, .promql or .plan file")
    return scripts


def _in_order(
    work: Callable[[Job], Comparison], jobs: Iterable[Job], threads: int
) -> Iterator[Comparison]:
    """Unlike Executor.map, does not queue the whole of a huge seed range."""
    pool = ThreadPoolExecutor(threads)
    pending: deque[Future[Comparison]] = deque()
    try:
        for job in jobs:
            pending.append(pool.submit(work, job))
            if len(pending) > 8 * threads:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)
    finally:
        pool.shutdown(cancel_futures=True)


def _run(options: argparse.Namespace) -> int:
    passed_on = [
        f"--{name}={value}"
        for name in ("table", "data", "series", "enable-feature")
        for value in getattr(options, name.replace("-", "_"))
    ]
    old, new = (Build(folder, passed_on, options.timeout) for folder in (options.old, options.new))
    for build in (old, new):
        for tool, *_ in STAGES.values():
            if not build.tool(tool).is_file():
                raise InputError(f"{build.bin_dir} has no {tool}")

    def work(job: Job) -> Comparison:
        if isinstance(job, Path):
            name, data = str(job), job.read_bytes()
        else:
            name, data = f"seed {job}", old.seed_script(job, options.lang)
        return compare(old, new, parse_script(name, data, options.lang))

    scripts = [script for path in options.paths for script in _scripts_in(path)]
    summary = Summary()
    reports = []
    for comparison in _in_order(work, chain(scripts, options.seeds or []), options.jobs):
        summary.add(comparison)
        reports += [
            (difference.rank, describe(comparison.name, difference, options.lines))
            for difference in comparison.differences
        ]
    for _, report in sorted(reports, key=lambda ranked: ranked[0], reverse=True):
        print(report)
    print(summary.text())
    if summary.reaches(Severity[options.fail_on.upper()]):
        return 3
    if summary.totals["failing"] == summary.totals["queries"]:
        raise InputError("no query ran in either build; are its tables given?")
    return 0


def main(arguments: list[str], version: str = "unbuilt") -> int:
    options = _parse(arguments, version)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
    try:
        return _run(options)
    except InputError as error:
        print(f"qe-diff: input error: {error}", file=sys.stderr)
    except BrokenPipeError:
        # Or Python would fail again as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        print(f"qe-diff: input error: {error}", file=sys.stderr)
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    return 1
