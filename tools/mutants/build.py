"""Builds the copy with all its mutants, less those that the compiler refuses."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

from mutants.draw import Mutant
from mutants.errors import RunError
from mutants.progress import progress
from mutants.tree import Tree

COMPILER = "clang++-19"
_RECORD = "mutants.txt"
_DIAGNOSTIC = re.compile(r"^(\S[^:\n]*):(\d+):\d+: (error|fatal error|note): ", re.MULTILINE)


def _configure(tree: Tree) -> None:
    switch = shlex.quote(str(Path(__file__).resolve().with_name("switch.h")))
    # Without -fno-strict-return, a mutant that runs off a function's end is optimized away.
    flags = f"-O1 -DNDEBUG -w -ferror-limit=0 -fno-strict-return -include {switch}"
    command = ["cmake", "-S", str(tree.folder), "-B", str(tree.build), "-G", "Ninja"]
    command += ["-DCMAKE_BUILD_TYPE=Mutants", f"-DCMAKE_CXX_FLAGS_MUTANTS={flags}"]
    command += [f"-DCMAKE_CXX_COMPILER={COMPILER}", "-DQE_BUILD_TESTS=ON"]
    if shutil.which("ccache"):
        command.append(f"-DCMAKE_CXX_COMPILER_LAUNCHER=env;CCACHE_BASEDIR={tree.root};ccache")
    if shutil.which("mold"):
        command.append("-DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=mold")
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise RunError(f"CMake failed:\n{result.stderr}")


def blamed(output: str, tree: Tree, mutants: list[Mutant]) -> set[Mutant]:
    """The mutants at each error. For an error in a template, a note gives the line of the call."""
    culprits: set[Mutant] = set()
    explained = True
    for file, line, severity in _DIAGNOSTIC.findall(output):
        if severity == "note" and explained:
            continue
        path = os.path.relpath(tree.build / file, tree.folder)
        here = {m for m in mutants if m.path == path and m.line <= int(line) <= m.last_line}
        culprits |= here
        explained = bool(here)
    return culprits


def last_built(tree: Tree) -> set[str]:
    """The ids of the mutants in the last build that succeeded."""
    record = tree.build / _RECORD
    return set(record.read_text().split()) if record.exists() else set()


def build(tree: Tree, mutants: list[Mutant], jobs: int) -> list[Mutant]:
    """Returns the mutants that are in the build, in the order given.

    A batch with an error stops before it is optimized, and the others are kept. So trying again
    costs less than it would to check the syntax of every batch first.
    """
    log = tree.folder.parent / "build.log"
    tree.write(mutants)
    _configure(tree)
    while True:
        progress(f"building with {len(mutants)} mutants; the log is {log}")
        with log.open("w") as output:
            command = ["ninja", "-C", str(tree.build), "-k", "0", "-j", str(jobs)]
            if subprocess.call(command, stdout=output, stderr=subprocess.STDOUT) == 0:
                (tree.build / _RECORD).write_text("".join(f"{m.id}\n" for m in mutants))
                return mutants
        refused = blamed(log.read_text(errors="replace"), tree, mutants)
        if not refused:
            raise RunError(f"the build failed, and not at a mutant; see {log}")
        for mutant in sorted(refused, key=mutants.index):
            progress(f"leaving out {mutant.path}:{mutant.line} [{mutant.id}]: it does not compile")
        mutants = [mutant for mutant in mutants if mutant not in refused]
        tree.write(mutants)
