"""The copy of the repository in which the mutants are planted."""

import shutil
import subprocess
from collections import defaultdict
from pathlib import Path

from mutants.draw import Mutant
from mutants.plant import planted

# lit clears the environment. Also, two mutants may run one golden at once, so each run needs its
# own folder for %t.
_LIT_ADDITION = """
import os
config.environment.update({k: v for k, v in os.environ.items() if k.startswith("QE_MUTANT")})
config.test_exec_root = os.path.join(os.environ["TMPDIR"], "lit")
"""


class Tree:
    """Takes the files as they are when it is made, so the repository may be edited during a run."""

    def __init__(self, root: Path, folder: Path) -> None:
        self.root = root
        self.folder = folder
        self.build = folder / "build"
        command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
        names = subprocess.check_output(command, cwd=root, text=True).split("\0")
        self._files = {n: (root / n).read_bytes() for n in names if (root / n).is_file()}
        if "lit.cfg.py" in self._files:
            self._files["lit.cfg.py"] += _LIT_ADDITION.encode()

    def engine_sources(self) -> dict[str, str]:
        """The text of each of the engine's source files that is not a test, by its path."""
        return {
            name: content.decode()
            for name, content in sorted(self._files.items())
            if name.startswith("engine/")
            and name.endswith((".cc", ".h"))
            and not name.endswith(("_test.cc", "_test.h"))
        }

    def write(self, mutants: list[Mutant]) -> None:
        """Touches only the files that change, so that the next build compiles only those."""
        by_path = defaultdict(list)
        for mutant in mutants:
            by_path[mutant.path].append(mutant)
        for name, original in self._files.items():
            content = original
            if name in by_path:
                content = planted(original.decode(), by_path[name]).encode()
            copy = self.folder / name
            if not copy.is_file() or copy.read_bytes() != content:
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(content)
                shutil.copymode(self.root / name, copy)
        self._remove_strays(self.folder)

        self.build.mkdir(exist_ok=True)
        arrow = self.root / "build" / "arrow"
        if arrow.exists() and not (self.build / "arrow").is_symlink():
            (self.build / "arrow").symlink_to(arrow)

    def _remove_strays(self, folder: Path) -> None:
        for path in folder.iterdir():
            if path == self.build:
                continue
            if path.is_dir() and not path.is_symlink():
                self._remove_strays(path)
            elif path.relative_to(self.folder).as_posix() not in self._files:
                path.unlink()
