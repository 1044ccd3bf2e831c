"""Runs qe-test, with real lit and FileCheck, on a project outside the checkout."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

QE_TEST = Path(__file__).resolve().parents[2] / "build/bin/qe-test"


class HarnessTest(unittest.TestCase):
    def setUp(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.project = folder / "Jo's 100%s project"
        self.scratch = folder / "scratch space"
        self.project.mkdir()
        self.scratch.mkdir()

    def write(self, name, text):
        path = self.project / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def qe_test(self, status, *arguments, **environment):
        done = subprocess.run(
            [sys.executable, QE_TEST, *arguments],
            cwd=self.project,
            env={**os.environ, "TMPDIR": str(self.scratch), **environment},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stdout

    def test_a_plain_script_is_recorded_and_then_checked_without_litter(self):
        rows = self.write("data/t.csv", "a\n40\n2\n")
        golden = self.write("my tests/a sum.sql", "SELECT SUM(a) AS n FROM t;\n")
        self.write("schema.sql", "-- No query; only a table.\nCREATE TABLE t (a BIGINT);\n")
        self.write(".hidden/other.sql", "SELECT 1;\n")
        self.write("my tests/lit.local.cfg", "raise SystemExit('not ours')\n")
        files = set(self.project.rglob("*"))

        said = self.qe_test(1, ".")
        self.assertIn("has no expected output yet", said)
        self.assertIn("qe-test --update 'my tests/a sum.sql'", said)
        self.assertIn("schema.sql:1: note: not a test", said)

        self.assertIn("updated: my tests/a sum.sql", self.qe_test(0, "--update", "."))
        recorded = (
            "-- RUN: qe-run --format csv --data %S/../data %s | %check\n\n"
            "SELECT SUM(a) AS n FROM t;\n--      CHECK:n\n-- CHECK-NEXT:42\n"
        )
        self.assertEqual(golden.read_text(), recorded)
        self.assertEqual(self.qe_test(0, "my tests", golden), "1 passed, 0 failed, 0 skipped\n")

        rows.write_text("a\n40\n3\n")
        self.assertIn("\n--- CHECK-NEXT:42\n+-- CHECK-NEXT:43\n", self.qe_test(1, "my tests"))
        self.assertEqual(golden.read_text(), recorded)
        self.assertEqual(set(self.project.rglob("*")), files)
        self.assertEqual(list(self.scratch.iterdir()), [])

    def test_a_golden_has_the_substitutions_of_the_checkout(self):
        self.write("t.csv", "a\n7\n")
        golden = self.write(
            "tests/a.sql",
            "-- RUN: %engines qe-run --format csv %s > %t\n"
            "-- RUN: cat %t | %check\n"
            "-- RUN: %exit 2 %bin/qe-run --no-such-option\n"
            "FROM 't.csv';\n",
        )
        self.assertIn("has no expected output yet", self.qe_test(1, "tests"))
        self.qe_test(0, "--update", "tests")
        self.assertIn("-- CHECK-NEXT:7\n", golden.read_text())

    def test_a_script_that_cannot_be_recorded_is_left_alone(self):
        scripts = {
            "wrong.sql": "SELECT 1;\nSELECT nothing;\n",
            "remark.sql": "-- HOW TO RUN: touch ran\nSELECT 1;\n",
            "bare.test": "Nothing to run.\n",
            "a\\1.test": "RUN: true\n",
        }
        for name, text in scripts.items():
            self.write(name, text)
        said = self.qe_test(1, "--update", ".")
        self.assertIn("wrong.sql:2:8: bind error", said)
        self.assertIn("line 1: lit would run what follows", said)
        self.assertIn("path has a backslash", said)
        self.assertIn("bare.test has no RUN line", said)
        self.assertEqual({file.name: file.read_text() for file in self.project.iterdir()}, scripts)

    def test_the_junit_report_keeps_text_as_text(self):
        self.write("good.test", "RUN: true\n")
        self.write("later.test", "REQUIRES: nothing-has-this\nRUN: false\n")
        self.write('<b a="&">.test', "RUN: cat noise && false\n")
        self.write("noise", "]]></failure>\x01&amp;\n")
        self.write("new.sql", "SELECT 1;\n")
        said = self.qe_test(1, ".", "--junit", "reports/qe.xml")
        self.assertTrue(said.endswith("1 passed, 2 failed, 1 skipped\n"), said)
        [suite] = ElementTree.parse(self.project / "reports/qe.xml").getroot()
        self.assertEqual([suite.get(n) for n in ("tests", "failures", "skipped")], ["4", "2", "1"])
        self.assertEqual(
            {case.get("name"): [child.tag for child in case] for case in suite},
            {
                '<b a="&">.test': ["failure"],
                "good.test": [],
                "later.test": ["skipped"],
                "new.sql": ["failure"],
            },
        )
        self.assertIn("]]></failure>\ufffd&amp;", suite[0][0].text)

    def test_finding_no_test_is_a_failure(self):
        self.write("notes.txt", "")
        self.assertIn("no test found in .", self.qe_test(1, "."))
        self.assertIn("no such file or folder", self.qe_test(1, "missing"))
        self.assertIn("is not a test", self.qe_test(1, "notes.txt"))

    def test_wrong_usage(self):
        for arguments in [], ["--what", "."], ["--jobs", "0", "."]:
            self.assertIn("usage: qe-test", self.qe_test(2, *arguments))

    def test_says_what_to_install(self):
        said = self.qe_test(1, ".", QE_LLVM=str(self.scratch), PATH=str(self.scratch))
        self.assertIn("cannot find LLVM's lit or FileCheck", said)
        self.assertIn("apt install llvm-19-tools", said)
