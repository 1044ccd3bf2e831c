"""Runs qe-update, then real lit and FileCheck, on goldens for a fake tool."""

import contextlib
import io
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from textwrap import dedent

from update.main import main
from update.run_lines import ROOT
from update.statements import statement_ends

# `say a|b;` prints two lines, `oops;` fails, `engine;` prints its options, and the rest is silent.
# A file `edit` beside the tool holds an expression that changes the output.
FAKE_TOOL = r"""
import os, sys
files = [a for a in sys.argv[1:] if os.path.isfile(a)]
name, source = (files[0], open(files[0])) if files else ("<stdin>", sys.stdin)
outputs, status = [], 0
for number, line in enumerate(source.read().split("\n"), 1):
    if line.startswith("say "):
        text = line[4:-1].replace("|", "\n")
        outputs.append(text.upper() if "--upper" in sys.argv else text)
    elif line == "engine;":
        outputs.append(" ".join(sys.argv[2:]))
    elif line == "offset;":
        outputs.append(f"at position {number}")
    elif line == "oops;":
        outputs.append(f"{name}:{number}:1: parse error: no\n{line}\n^~~~")
        status = 1
out = "\n".join(output + "\n" for output in outputs)
edit = os.path.join(os.path.dirname(sys.argv[0]), "edit")
sys.stdout.write(eval(open(edit).read()) if os.path.exists(edit) else out)
sys.exit(status)
"""


class UpdateTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.golden = self.folder / "case.sql"
        tool = self.folder / "fake"
        tool.write_text(f"#!{sys.executable} -S\n{FAKE_TOOL}")
        tool.chmod(0o755)
        (self.folder / "lit.cfg.py").write_text(
            f"lit_config.load_config(config, {str(ROOT / 'lit.cfg.py')!r})\n"
            f"config.test_source_root = config.test_exec_root = {str(self.folder)!r}\n"
            "config.suffixes = {'.sql', '.promql'}\n"
        )

    def update(self, *options):
        said = io.StringIO()
        with contextlib.redirect_stdout(said), contextlib.redirect_stderr(said):
            status = main([*options, str(self.folder)], self.folder)
        return status, said.getvalue()

    def lit(self, *options):
        command = [ROOT / "ci/lit", "-j1", "-D", f"bin={self.folder}", *options, self.golden]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    def generate(self, text):
        """Returns the updated golden, which must pass under lit and be a fixed point."""
        self.golden.write_text(dedent(text))
        self.assertEqual(self.update(), (0, f"updated: {self.golden}\n"))
        self.assertEqual(self.update("--check"), (0, ""))
        done = self.lit()
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return self.golden.read_text()

    def assert_regenerates(self, text):
        bare = [line for line in dedent(text).splitlines(True) if ":" not in line or "RUN:" in line]
        self.assertEqual(self.generate("".join(bare)), dedent(text))

    def assert_refused(self, text, reason):
        self.golden.write_text(text)
        status, said = self.update()
        self.assertEqual(status, 1)
        self.assertIn(reason, said)
        self.assertEqual(self.golden.read_text(), text)

    def test_keeps_checks_out_of_the_parts_of_a_split_file(self):
        run = "-- RUN: split-file %s %t\n-- RUN: cat %t/part | %check\n"
        part = "#--- part\na;\nb\n"
        self.generate(run + part)
        checks = "--      CHECK:a;\n-- CHECK-NEXT:b\n"
        self.assertEqual(self.golden.read_text(), run + checks + part)

    def test_each_prefix_follows_its_statement(self):
        self.assert_regenerates("""\
            -- RUN: fake %s | %check(PLAN)
            -- RUN: %engines fake --upper \\
            -- RUN:   < %s | %check(ROWS)
            create;

            -- The first case; it's a tree.
            say a|  b;
            --      PLAN:a
            -- PLAN-NEXT:  b
            --      ROWS:A
            -- ROWS-NEXT:  B

            -- The second.
            say c;
            -- PLAN-EMPTY:
            -- PLAN-NEXT:c
            -- ROWS-EMPTY:
            -- ROWS-NEXT:C
            """)

    def test_a_promql_statement_needs_no_semicolon(self):
        self.golden = self.folder / "case.promql"
        self.assert_regenerates("""\
            # RUN: fake %s | %check
            load 1m
              up{job="a;"} 1 2

            # It's the first; a comment may hold anything.
            say (a)
            #      CHECK:(a
            clear
            say (b)
            # CHECK-EMPTY:
            # CHECK-NEXT:(b
            """)

    def test_diagnostics_cite_relative_lines(self):
        self.assert_regenerates("""\
            -- RUN: %exit 1 fake %s | %check(A)
            -- RUN: %exit 1 fake < %s | %check(B)
            say x;
            --      A:x
            --      B:x
            oops;
            -- A-EMPTY:
            -- A-NEXT:{{.*}}case.sql:[[@LINE-2]]:1: parse error: no
            -- A-NEXT:oops;
            -- A-NEXT:^~~~
            -- B-EMPTY:
            -- B-NEXT:<stdin>:[[@LINE-6]]:1: parse error: no
            -- B-NEXT:oops;
            -- B-NEXT:^~~~
            """)

    def test_output_that_ignores_the_file_follows_the_run_line(self):
        self.assert_regenerates("""\
            # RUN: echo 'oops;' > %t
            # RUN: %exit 1 fake < %t | %check
            #      CHECK:<stdin>:1:1: parse error: no
            # CHECK-NEXT:oops;
            # CHECK-NEXT:^~~~

            say unused;
            """)

    def test_filecheck_syntax_is_escaped(self):
        text = self.generate("""\
            -- RUN: fake --upper %s | %check
            say {{a}}|[[b]]|{{{[[[|{[[|run: x|check-not: y|space ;
            """)
        self.assertIn(r"CHECK:{{\{\{}}A}}", text)
        self.assertIn("SPACE {{$}}", text)

    def test_output_cannot_end_the_run_lines(self):
        self.generate("-- RUN: fake --upper %s | %check\nsay the end.;\n")
        self.golden.write_text(self.golden.read_text() + "-- RUN: false\n")
        self.assertIn("FAIL: qe :: case.sql", self.lit().stdout)

    def test_nothing_after_the_end_is_run(self):
        self.generate("-- RUN: fake %s | %check\n-- END.\n-- RUN: false | %check(LATE)\nsay a;\n")

    def test_output_cannot_pose_as_a_hand_written_check(self):
        self.generate("""\
            -- RUN: fake --upper %s | %check
            -- RUN: echo x | %match(MINE)
            -- MINE:x
            say mine: y|mine{literal}: z;
            """)

    def test_carriage_returns_and_lone_braces_are_escaped(self):
        self.generate("-- RUN: printf 'a\\rb\\n{\\rc\\n' | %check\n")

    def test_refuses_to_erase_or_ignore_a_hand_written_check(self):
        for line, reason in (
            ("-- CHECK-NOT:b", "line 2: CHECK-NOT is hand-written"),
            ("-- CHECK-COUNT-2:b", "is hand-written"),
            ("-- FIRED: JoinCommuteRule", "line 2: nothing checks this"),
            ("-- RUN: fake %s | %check(FIRED)", "another prefix"),
        ):
            with self.subTest(line):
                self.assert_refused(f"-- RUN: fake %s | %check\n{line}\nsay a;\n", reason)

    def test_any_change_to_the_output_fails_under_lit(self):
        self.generate("-- RUN: fake %s | %check\nsay a;\nsay b|;\n")
        for edit in (
            r"'x\n' + out",
            r"'\n' + out",
            r"out + 'x\n'",
            r"out + '\n'",
            r"out[:-1]",
            r"out.replace('a', 'a\n')",
            r"out.replace('b', ' b')",
        ):
            with self.subTest(edit):
                (self.folder / "edit").write_text(edit)
                self.assertIn("FAIL: qe :: case.sql", self.lit().stdout)

    def test_check_reports_a_stale_file_and_leaves_it(self):
        stale = "-- RUN: fake %s | %check\nsay new;\n-- CHECK:old\n"
        self.assert_refused(stale.replace("fake", "false"), "exits with status 1")
        self.golden.write_text(stale)
        status, said = self.update("--check")
        self.assertEqual(status, 1)
        self.assertIn("--- CHECK:old\n+--      CHECK:new\n", said)
        self.assertEqual(self.golden.read_text(), stale)

    def test_hand_written_checks_are_kept(self):
        text = self.generate("""\
            -- RUN: fake %s | %check
            -- RUN: fake %s | %match(SOME)
            say a|b;
            -- SOME:{{b|c}}
            """)
        self.assertTrue(text.endswith("-- SOME:{{b|c}}\n"))

    def test_a_file_can_opt_out(self):
        self.golden.write_text("-- qe-update: off\n-- RUN: fake %s | %check\nsay a;\n")
        self.assertEqual(self.update("--check"), (0, ""))

    def test_refuses_what_would_not_pass(self):
        for run, statement, reason in (
            ("fake %s | %check", "oops;", "exits with status 1"),
            ("%exit 2 fake %s | %check", "oops;", "expected exit status 2, got 1"),
            ("fake %s | %check", "create;", "prints nothing"),
            ("fake %s | %check", "offset;", "changes once comments are added"),
            ("%engines fake %s | %check", "engine;", "+--engine vectorized"),
            ("fake %s | %check && true", "say a;", "must end the line"),
            ("fake %s | %check\n-- RUN: fake --upper %s | %check", "say a;", "differs"),
        ):
            with self.subTest(reason):
                self.assert_refused(f"-- RUN: {run}\n{statement}\n", reason)

    def test_lit_runs_in_the_root_and_can_leave_long_tests_out(self):
        self.golden.write_text("-- REQUIRES: long\n-- RUN: test -f ci/lit\n")
        self.assertRegex(self.lit().stdout, r"Passed *: 1")
        self.assertRegex(self.lit("-D", "long=0").stdout, r"Unsupported *: 1")


class StatementEndsTest(unittest.TestCase):
    def test_semicolons_in_strings_and_comments_end_nothing(self):
        lines = ["-- it's;", "SELECT ';", "' /* ;", "*/; -- done", "SELECT 2", "-- the end;"]
        self.assertEqual(statement_ends(lines, "--"), [4, 5])

    def test_end_closes_a_plan_but_not_a_case(self):
        lines = ["plan version=1", "Scan", "end", "select case when a then b", "end", "from t;"]
        self.assertEqual(statement_ends(lines, "--"), [3, 6])
