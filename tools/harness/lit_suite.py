"""What runs inside lit: how a golden is run, and which ones qe-test was asked for."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import lit.formats
import lit.Test
import lit.TestRunner

from update import run_lines


class Goldens(lit.formats.FileBasedTest):  # type: ignore[misc]
    """A lit test format that runs RUN lines in the folder `root`, on the tools in `bin_dir`."""

    def __init__(self, bin_dir: Path, root: Path) -> None:
        self.bin_dir = bin_dir
        self.root = root

    def execute(self, test: Any, lit_config: Any) -> Any:
        script = Path(test.getSourcePath())
        scratch = Path(lit.TestRunner.getTempPaths(test)[1] + ".tmp")
        substitutions = [
            *run_lines.substitutions(script.read_text("utf-8", "replace"), self.bin_dir),
            *run_lines.path_substitutions(script, script.parent, scratch),
        ]
        preamble = [f"cd {run_lines.quoted(self.root)}"]
        return lit.TestRunner.executeShTest(test, lit_config, False, substitutions, preamble)


class ListedGoldens(Goldens):
    """The same for a given list of files, which may be anywhere."""

    def __init__(self, files: list[str], bin_dir: Path, root: Path) -> None:
        super().__init__(bin_dir, root)
        self.files = files

    def getTestsInDirectory(  # noqa: N802
        self, suite: Any, _path: Any, _lit_config: Any, config: Any
    ) -> Iterator[Any]:
        for file in self.files:
            yield lit.Test.Test(suite, Path(file).parts[1:], config)


def configure(config: Any, lit_config: Any) -> None:
    """Sets lit up from the file request.json, which is in the scratch folder that -D names."""
    scratch = Path(lit_config.params["scratch"])
    request = json.loads((scratch / "request.json").read_text())
    bin_dir = Path(request["bin"])
    config.name = "qe"
    # A test's name is then its absolute path. The format lists them, so lit searches no folder.
    config.test_source_root = "/"
    config.excludes = set(os.listdir("/"))
    config.test_exec_root = str(scratch / "run")
    config.test_format = ListedGoldens(request["files"], bin_dir, Path(request["root"]))
    config.environment = {**os.environ, "PATH": run_lines.search_path(bin_dir)}
    config.available_features |= run_lines.features(bin_dir)
    if lit_config.maxIndividualTestTimeIsSupported[0]:
        # PyPI's lit keeps the limit for each suite, and Debian's for the whole run.
        holder = config if hasattr(config, "maxIndividualTestTime") else lit_config
        holder.maxIndividualTestTime = run_lines.TIMEOUT_SECONDS
