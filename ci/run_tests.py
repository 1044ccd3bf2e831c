"""Runs every suite, even after one fails, and sums the results. ci/test calls this."""

import json
import signal
import subprocess
import sys
import unittest
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parent.parent
REPORT = ROOT / "build" / "test_report.json"


class Tally(NamedTuple):
    passed: int
    failed: int
    skipped: int


def run_for_report(*command: str) -> tuple[dict[str, Any], bool]:
    """Returns the report that the command wrote, and whether it failed or wrote none."""
    REPORT.unlink(missing_ok=True)
    status = subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, check=False).returncode
    if not REPORT.exists():
        print(f"{command[0]} ended with status {status} and no report", flush=True)
        return {}, True
    return json.loads(REPORT.read_text()), status != 0


def unit_tests() -> Tally:
    report, broke = run_for_report(
        "build/unit_tests", "--gtest_brief=1", f"--gtest_output=json:{REPORT}"
    )
    tests = [test for suite in report.get("testsuites", []) for test in suite["testsuite"]]
    passed = sum(test["result"] == "COMPLETED" and "failures" not in test for test in tests)
    skipped = sum(test["result"] != "COMPLETED" and "failures" not in test for test in tests)
    return Tally(passed, max(report.get("failures", 0), int(broke)), skipped)


def python_tests() -> Tally:
    suite = unittest.TestSuite(
        unittest.TestLoader().discover(str(ROOT / folder), "*_test.py")
        for folder in ("tests", "tools")
    )
    result = unittest.TextTestRunner(stream=sys.stdout).run(suite)
    sys.stdout.flush()
    # A test with several failed subtests counts once.
    failed = {getattr(test, "test_case", test).id() for test, _ in result.failures + result.errors}
    skipped = len(result.skipped)
    return Tally(result.testsRun - skipped - len(failed), len(failed), skipped)


def goldens() -> Tally:
    report, broke = run_for_report("ci/lit", "--output", str(REPORT))
    codes = [test["code"] for test in report.get("tests", [])]
    passed = sum(code in ("PASS", "XFAIL") for code in codes)
    failed = sum(code in ("FAIL", "XPASS", "UNRESOLVED", "TIMEOUT") for code in codes)
    return Tally(passed, max(failed, int(broke)), len(codes) - passed - failed)


def main() -> int:
    # A shell's background job ignores SIGINT, and so would the tools that the tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    tallies = [unit_tests(), python_tests(), goldens()]
    passed, failed, skipped = map(sum, zip(*tallies, strict=True))
    print(f"{passed} passed, {failed} failed, {skipped} skipped")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
