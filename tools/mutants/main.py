"""The command line, and the steps of a run."""

import argparse
import fcntl
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

from mutants import build, checks, draw, judge, report
from mutants.draw import Mutant
from mutants.errors import RunError, UsageError
from mutants.progress import progress
from mutants.runner import Runner
from mutants.tree import Tree

ROOT = Path(__file__).resolve().parents[2]


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"'{text}' is not a positive whole number")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="ci/mutants",
        description="Plants faults in a copy of the engine, and lists those that no check notices.",
    )
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="draw only from these files or folders")
    add("--seed", type=int, default=0, metavar="N", help="picks the mutants; default 0")
    add("--count", type=_positive, default=200, metavar="N", help="how many; default 200")
    add(
        "--only",
        type=lambda text: text.split(","),
        action="extend",
        metavar="ID,ID",
        help="run these mutants, and draw none",
    )
    add("--list", action="store_true", help="print the mutants, and build nothing")
    cores = len(os.sched_getaffinity(0))
    add("--jobs", type=_positive, default=cores, metavar="N", help="default: one for each core")
    return parser


def _within(mutants: list[Mutant], paths: list[str], root: Path) -> list[Mutant]:
    chosen: set[Mutant] = set()
    for path in paths:
        name = os.path.relpath(Path(path).resolve(), root)
        inside = {m for m in mutants if name == "." or f"{m.path}/".startswith(f"{name}/")}
        if not inside:
            raise UsageError(f"'{path}' holds none of the engine's code that can be mutated")
        chosen |= inside
    return [mutant for mutant in mutants if mutant in chosen or not paths]


def _named(mutants: list[Mutant], ids: list[str]) -> list[Mutant]:
    by_id = {mutant.id: mutant for mutant in mutants}
    if unknown := [name for name in ids if name not in by_id]:
        raise UsageError(f"no mutant has the id '{unknown[0]}'; was its line edited?")
    return [by_id[name] for name in dict.fromkeys(ids)]


def _build_named(tree: Tree, mutants: list[Mutant], named: list[Mutant], jobs: int) -> None:
    """Keeps the last build's mutants too, so that files which did not change are not compiled."""
    kept = build.last_built(tree)
    built = build.build(tree, [m for m in mutants if m.id in kept or m in named], jobs)
    if missing := [mutant for mutant in named if mutant not in built]:
        raise RunError(f"the mutant {missing[0].id} does not compile")


def _judge_all(tree: Tree, mutants: list[Mutant], jobs: int) -> list[judge.Verdict]:
    runner = Runner(tree.folder, jobs)
    listed = checks.all_checks(tree)
    progress(f"running {len(listed)} checks with no mutant on")
    baseline: judge.Baseline = {}
    outcomes = runner.map(lambda check: judge.run_unmutated(runner, check), listed)
    for check, outcome in zip(listed, outcomes, strict=True):
        baseline[check] = outcome
        if len(baseline) % 50 == 0 or len(baseline) == len(listed):
            progress(f"{len(baseline)} of {len(listed)} checks passed")

    def judge_one(mutant: Mutant) -> judge.Verdict:
        verdict = judge.judge(runner, baseline, mutant)
        place = f"{mutants.index(mutant) + 1}/{len(mutants)}"
        result = f"{report.fate(verdict)} ({verdict.seconds:.1f} s)"
        progress(f"{place} {report.heading(mutant)}: {result}")
        return verdict

    return list(runner.map(judge_one, mutants))


def _run(options: argparse.Namespace, root: Path) -> None:
    home = root / "build" / "mutants"
    tree = Tree(root, home / "tree")
    mutants = draw.all_mutants(tree.engine_sources())
    if options.only:
        chosen, spares = _named(mutants, options.only), []
    else:
        drawn = draw.shuffled(_within(mutants, options.paths, root), options.seed)
        progress(f"drawing {min(options.count, len(drawn))} of {len(drawn)} possible mutants")
        # The spares take the place of mutants that do not compile.
        chosen, spares = drawn[: options.count], drawn[options.count :][: options.count // 10 + 5]
    if options.list:
        print(*map(report.heading, chosen), sep="\n")
        return

    home.mkdir(parents=True, exist_ok=True)
    with (home / "lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise RunError(f"another run is using {home}") from error
        if (root / "ci" / "setup").exists():
            subprocess.run([root / "ci" / "setup", "build", "test", "fuzz"], check=True)
        if not shutil.which(build.COMPILER):
            raise RunError(f"{build.COMPILER} is not installed")
        if options.only:
            _build_named(tree, mutants, chosen, options.jobs)
        else:
            chosen = build.build(tree, chosen + spares, options.jobs)[: options.count]
        verdicts = _judge_all(tree, chosen, options.jobs)
        (home / "report.txt").write_text(report.summary(verdicts, with_caught=True))
    progress(f"{home / 'report.txt'} says which check caught each mutant")
    print(report.summary(verdicts, with_caught=False), end="")


def main(arguments: list[str], root: Path = ROOT) -> int:
    parser = _parser()
    options = parser.parse_intermixed_args(arguments)
    if options.only and options.paths:
        parser.error("--only takes no PATH")
    # The checks are in process groups of their own, so this process must live to end them. And
    # a shell's background job ignores SIGINT, as then would the tools that the tests interrupt.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    try:
        _run(options, root)
    except (RunError, UsageError, subprocess.CalledProcessError) as error:
        print(f"ci/mutants: {error}", file=sys.stderr)
        return 2 if isinstance(error, UsageError) else 1
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    return 0
