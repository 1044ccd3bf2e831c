"""The checks that a mutant must get past, each small enough to be worth running alone."""

import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from mutants.tree import Tree

_FUZZ_SEEDS = 160  # As many as qe-fuzz runs by default.
_SHARD_SEEDS = 10
_PACKAGED_LIT = Path("/usr/lib/llvm-19/build/utils/lit/lit.py")
_GOLDEN_SUFFIXES = (".sql", ".promql", ".plan", ".test")
# The others in tests/ read the source or the docs, or build and install things.
_PYTHON_TESTS = ["copy", "exhaustion", "foreign_formats", "parquet", "size_limits"]


@dataclass(frozen=True)
class Check:
    name: str
    command: tuple[str, ...]  # It runs in the copy's root, and passes if it exits with 0.


def _unit_tests(tree: Tree) -> list[Check]:
    program = str(tree.build / "unit_tests")
    listing = subprocess.check_output([program, "--gtest_list_tests"], text=True)
    return [
        Check(f"unit_tests {suite}", (program, "--gtest_brief=1", f"--gtest_filter={suite}.*"))
        for suite in re.findall(r"^(\S+)\.(?: |$)", listing, re.MULTILINE)
    ]


def _fuzz_shards(tree: Tree) -> list[Check]:
    checks = []
    for lang in ("sql", "promql"):
        for first in range(0, _FUZZ_SEEDS, _SHARD_SEEDS):
            options = f"--lang {lang} --seeds {first}..{first + _SHARD_SEEDS - 1}"
            program = str(tree.build / "bin" / "qe-fuzz")
            checks.append(Check(f"qe-fuzz {options}", (program, *options.split())))
    return checks


def repeats_the_shards(golden: str) -> bool:
    """Whether a golden is long, and does nothing but run the fuzzer's default seeds."""
    commands = re.findall(r"RUN: *(.*)", golden)
    default_seeds = re.compile(rf"qe-fuzz (--lang \w+ )?--seeds 0\.\.{_FUZZ_SEEDS - 1} ")
    return "REQUIRES: long" in golden and all(map(default_seeds.match, commands))


def goldens(tree: Tree) -> list[Check]:
    # ci/lit would look for missing packages each time, which takes longer than most goldens do.
    lit = ("/usr/bin/python3", str(_PACKAGED_LIT)) if _PACKAGED_LIT.exists() else ("lit",)
    checks = []
    for path in sorted((tree.folder / "goldens").rglob("*")):
        name = path.relative_to(tree.folder)
        is_golden = path.suffix in _GOLDEN_SUFFIXES and "data" not in name.parts
        if is_golden and not repeats_the_shards(path.read_text(errors="replace")):
            checks.append(Check(str(name), (*lit, "--succinct", "--verbose", str(name))))
    return checks


def _python_tests(tree: Tree) -> list[Check]:
    unittest = (sys.executable, "-m", "unittest", "discover", "--failfast", "-s", "tests", "-p")
    return [
        Check(f"tests/{name}_test.py", (*unittest, f"{name}_test.py"))
        for name in _PYTHON_TESTS
        if (tree.folder / "tests" / f"{name}_test.py").exists()
    ]


def all_checks(tree: Tree) -> list[Check]:
    return _unit_tests(tree) + goldens(tree) + _fuzz_shards(tree) + _python_tests(tree)
