"""Requires goldens in which each rule fires, and in which dropping each guard changes an answer."""

import re
import subprocess
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tools"))
from update import fired, run_lines  # noqa: E402


def may_not_count(golden):
    return re.search(r"\b(XFAIL|UNSUPPORTED|REQUIRES):", golden)


def guards_dropped(golden):
    """The guards whose wrong answers the golden pins, if lit always runs it and it must pass."""
    if may_not_count(golden):
        return set()
    return {
        dropped[1]
        for run in run_lines.parse(golden.split("\n"))
        if run.prefix and (dropped := re.match(r"%without\s+(\S+)", run.command))
    }


def rules_fired(golden):
    """The rules that the golden asserts to fire, if lit always runs it and it must pass."""
    runs = run_lines.parse(golden.split("\n"))
    if may_not_count(golden) or not any(run.command.startswith("%fired ") for run in runs):
        return set()
    claims = filter(None, map(fired.CLAIM.match, golden.split("\n")))
    return {rule.strip() for claim in claims if claim[1] == "FIRED" for rule in claim[2].split(",")}


def rules_and_guards():
    listing = [ROOT / "build/bin/qe-plan", "--list-rules", "--lang"]
    return {
        name
        for language in ("sql", "promql")
        for name in subprocess.check_output([*listing, language], text=True).split()
    }


def found_in_rule_goldens(find):
    found = set()
    for path in (ROOT / "goldens" / "rules").rglob("*"):
        if path.suffix in (".sql", ".promql", ".plan", ".test"):
            found |= find(path.read_text(encoding="utf-8"))
    return found


class GuardsTest(unittest.TestCase):
    def test_each_rule_has_a_golden_that_asserts_it_fired(self):
        rules = {name for name in rules_and_guards() if "." not in name}
        self.assertTrue(rules)
        self.assertEqual(
            rules - found_in_rule_goldens(rules_fired),
            set(),
            "no golden has a FIRED line for these; see docs/guides/testing.md",
        )

    def test_only_a_checked_fired_line_counts(self):
        claims = "-- FIRED: A, B\n-- NOT-FIRED: C\n"
        self.assertEqual(rules_fired("-- RUN: %fired %s\n" + claims), {"A", "B"})
        self.assertEqual(rules_fired("-- RUN: qe-run %s\n" + claims), set())
        self.assertEqual(rules_fired("-- RUN: %fired %s\n-- REQUIRES: long\n" + claims), set())

    def test_each_guard_has_a_golden_that_goes_wrong_without_it(self):
        guards = {name for name in rules_and_guards() if "." in name}
        dropped = found_in_rule_goldens(guards_dropped)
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
