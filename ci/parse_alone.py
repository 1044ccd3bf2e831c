"""Parses each source file that standard input lists, alone. ci/includes calls this.

Most of that work is to parse the same headers again. So files share a precompiled header, which has
only what each of them includes anyway. For a file with a header of its own, only what that header
includes counts, so that it has to stand alone too.
"""

import functools
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# A precompiled header fits only the files that have its settings.
SETTINGS = ["-w", "-O0", "-fPIC", "-pthread", "-fvisibility=default", "-fvisibility-inlines-hidden"]
# Making a precompiled header costs about as much as parsing its text this many times.
COST_OF_PRECOMPILING = 3

Headers = frozenset[str]
size_of = functools.cache(os.path.getsize)


def read_commands(sources: set[str]) -> dict[str, list[str]]:
    commands = {}
    for entry in json.loads((ROOT / "build/alone/compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        if entry["file"] in sources:
            commands[entry["file"]] = words[: words.index("-o")] + SETTINGS
    return commands


def headers_of(commands: dict[str, list[str]], work: Path) -> dict[str, Headers]:
    """The headers that each file reads, and could therefore take from a precompiled one."""
    sources = list(commands)
    entries = []
    for number, source in enumerate(sources):
        own = Path(source).with_suffix(".h")
        first = str(own) if own.exists() else source
        arguments = [*commands[source], "-x", "c++", "-c", first, "-o", str(number)]
        entries.append({"directory": str(ROOT), "file": first, "arguments": arguments})
    (work / "scan.json").write_text(json.dumps(entries))
    rules = subprocess.check_output(
        ["clang-scan-deps-22", "-compilation-database", work / "scan.json"], text=True
    )
    found = (re.split(r"(?<!\\) +", rule) for rule in rules.replace("\\\n", "").splitlines())
    return {
        sources[int(target[:-1])]: frozenset(path.replace("\\ ", " ") for path in paths)
        for target, _, *paths in found
    }


def named_headers(headers: Headers) -> dict[str, str]:
    """Those that a file of the project includes by name, each with that name."""
    own = [path for path in headers if path.startswith(f"{ROOT}/") and "/build/" not in path]
    names = {
        n for path in own for n in re.findall(r"(?m)^#include .(.*).$", Path(path).read_text())
    }
    return {path: name for path in headers for name in names if path.endswith("/" + name)}


def groups_of(files: list[Headers], choices: list[str]) -> Iterator[Headers]:
    """Splits the files by one header at a time, while that pays. Yields what each group shares."""

    def saving(group: list[Headers]) -> int:
        return (len(group) - COST_OF_PRECOMPILING) * sum(
            map(size_of, frozenset.intersection(*group))
        )

    splits = (([f for f in files if h in f], [f for f in files if h not in f]) for h in choices)
    best = max(filter(all, splits), key=lambda split: sum(map(saving, split)), default=None)
    if best is None or sum(map(saving, best)) <= saving(files):
        yield frozenset.intersection(*files)
    else:
        for group in best:
            yield from groups_of(group, choices)


def main(work: Path) -> bool:
    commands = read_commands(set(sys.stdin.read().splitlines()))
    headers = headers_of(commands, work)
    named = named_headers(frozenset().union(*headers.values()))
    groups = list(groups_of(list(headers.values()), sorted(named)))

    def run(command: list[str]) -> bool:
        return subprocess.run(command, check=False).returncode == 0

    def precompile(number: int) -> bool:
        header = work / f"{number}.h"
        names = sorted({named[path] for path in groups[number] if path in named})
        header.write_text("".join(f"#include <{name}>\n" for name in names))
        command = min((commands[s] for s in commands if groups[number] <= headers[s]), key=len)
        return run([*command, "-fpch-instantiate-templates", "-xc++-header", str(header)])

    def parse(source: str) -> bool:
        fitting = (n for n, group in enumerate(groups) if group <= headers[source])
        header = work / f"{max(fitting, key=lambda n: len(groups[n]))}.h.pch"
        return run([*commands[source], "-fsyntax-only", "-include-pch", str(header), source])

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return all(pool.map(precompile, range(len(groups)))) and all(
            list(pool.map(parse, commands))
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(0 if main(Path(folder)) else 1)
