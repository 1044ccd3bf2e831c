"""Requires a golden for each guard. lit then fails unless dropping the guard changes an answer."""

import re
import subprocess
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tools"))
from update import run_lines  # noqa: E402


def guards_dropped(golden):
    """The guards whose wrong answers the golden pins, if lit always runs it and it must pass."""
    if re.search(r"\b(XFAIL|UNSUPPORTED|REQUIRES):", golden):
        return set()
    return {
        dropped[1]
        for run in run_lines.parse(golden.split("\n"))
        if run.prefix and (dropped := re.match(r"%without\s+(\S+)", run.command))
    }


class GuardsTest(unittest.TestCase):
    def test_each_guard_has_a_golden_that_goes_wrong_without_it(self):
        listing = [ROOT / "build/bin/qe-plan", "--list-rules", "--lang"]
        names = "".join(
            subprocess.check_output([*listing, language], text=True)
            for language in ("sql", "promql")
        )
        guards = {name for name in names.split() if "." in name}
        dropped = set()
        for path in (ROOT / "goldens" / "rules").rglob("*"):
            if path.suffix in (".sql", ".promql", ".plan", ".test"):
                dropped |= guards_dropped(path.read_text(encoding="utf-8"))
        self.assertTrue(guards)
        self.assertEqual(
            guards - dropped, set(), "no golden drops these; see docs/guides/testing.md"
        )
        self.assertEqual(dropped - guards, set(), "a golden drops these, which are not guards")

    def test_only_a_checked_run_line_counts(self):
        golden = (
            "-- RUN: %without A.checked %s \\\n"
            "-- RUN:   | %check(A)\n"
            "-- RUN: %without A.unchecked %s\n"
            "-- RUN: not %without A.negated %s | %check(B)\n"
            "-- %without A.comment %s | %check(C)\n"
        )
        self.assertEqual(guards_dropped(golden), {"A.checked"})
        self.assertEqual(guards_dropped(golden + "-- XFAIL: *\n"), set())


if __name__ == "__main__":
    unittest.main()
