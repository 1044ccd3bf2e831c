"""lit's view of qe. docs/reference/test-tools.md describes the substitutions.

-D bin=DIR   test the tools in DIR, not build/bin
-D long=0    leave out the tests marked `REQUIRES: long`
"""

import sys
from pathlib import Path
from typing import Any

config: Any = globals()["config"]
params: dict[str, str] = globals()["lit_config"].params
root = Path(__file__).resolve().parent

sys.path.insert(0, str(root / "tools"))
from harness.lit_suite import Goldens  # noqa: E402
from update import run_lines  # noqa: E402

config.name = "qe"
config.test_source_root = str(root)
config.test_exec_root = str(root / "build" / "lit")
# goldens/lit.local.cfg names the suffixes, so that no SQL file elsewhere is taken for a test.
config.excludes = {"build"}
tools = Path(params.get("bin", root / "build" / "bin")).resolve()
# Tests run in the root, so that a relative path in a plan or a message is the same in every clone.
config.test_format = Goldens(tools, root)
config.environment["PATH"] = run_lines.search_path(tools)
config.available_features |= run_lines.features(tools)
if params.get("long", "1") == "0":
    config.available_features.remove("long")
