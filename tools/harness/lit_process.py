"""Finds lit, and runs it with a configuration that exists only for that run."""

import importlib.util
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from harness.report import Outcome, Result
from update import run_lines

_CONFIG = """\
import sys
sys.path.insert(0, lit_config.params["packages"])
from harness.lit_suite import configure
configure(config, lit_config)
"""
_OUTCOMES: dict[str, Outcome] = {
    "PASS": "passed",
    "FLAKYPASS": "passed",
    "XFAIL": "passed",
    "UNSUPPORTED": "skipped",
}


def find_lit(bin_dir: Path) -> list[str]:
    """The command that starts lit. Raises OSError, saying what to install, if a tool is missing."""
    packaged = run_lines.llvm_folder() / "build/utils/lit/lit.py"
    command = []
    if packaged.is_file():
        # Debian's psutil, which lit needs for time-outs, is only in Debian's Python.
        command = [shutil.which("/usr/bin/python3") or sys.executable, str(packaged)]
    elif importlib.util.find_spec("lit"):
        command = [sys.executable, "-Pc", "import lit.main; lit.main.main()"]
    elif on_path := shutil.which("lit"):
        command = [on_path]
    file_check = shutil.which("FileCheck", path=run_lines.search_path(bin_dir))
    missing = [name for name, found in [("lit", command), ("FileCheck", file_check)] if not found]
    if missing:
        raise OSError(
            f"cannot find LLVM's {' or '.join(missing)}. On Debian or Ubuntu, run "
            "`apt install llvm-19-tools`. Elsewhere, put lit and FileCheck on the PATH."
        )
    return command


def run_lit(
    lit: list[str], files: list[Path], bin_dir: Path, root: Path, jobs: int | None
) -> list[Result]:
    """Runs the files' RUN lines in the folder `root`, and returns a result for each file."""
    if not files:
        return []
    absolute = [str(file.resolve()) for file in files]
    with tempfile.TemporaryDirectory(prefix="qe-test-") as folder:
        scratch = Path(folder)
        request = {"files": absolute, "bin": str(bin_dir), "root": str(root)}
        (scratch / "request.json").write_text(json.dumps(request))
        (scratch / "lit.cfg.py").write_text(_CONFIG)
        report = scratch / "report.json"
        options = [
            f"-Dscratch={scratch}",
            f"-Dpackages={Path(__file__).resolve().parents[1]}",
            f"--output={report}",
            *([f"--workers={jobs}"] if jobs else []),
        ]
        done = subprocess.run(
            [*lit, "--quiet", *options, folder],
            # Variables such as LIT_FILTER are meant for the user's own lit suites.
            env={name: value for name, value in os.environ.items() if not name.startswith("LIT_")},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            check=False,
        )
        tests = json.loads(report.read_text())["tests"] if report.exists() else []
    by_path = {"/" + test["name"].removeprefix("qe :: "): test for test in tests}
    if by_path.keys() != set(absolute):
        raise OSError(f"lit did not run every test:\n{done.stdout.decode(errors='replace')}")
    return [
        Result(file, _OUTCOMES.get(test["code"], "failed"), test["output"], test["elapsed"] or 0)
        for file, test in zip(files, map(by_path.__getitem__, absolute), strict=True)
    ]
