"""Runs qe-diff on the real build and on fake ones, whose tools are wrappers around it."""

import contextlib
import io
import re
import shlex
import shutil
import tempfile
import unittest
from pathlib import Path

from diff.main import main
from diff.script import parse_script

BIN = Path(__file__).resolve().parents[2] / "build" / "bin"
TABLES = """\
CREATE TABLE l (k BIGINT); INSERT INTO l VALUES (2), (1);
CREATE TABLE r (k BIGINT); INSERT INTO r VALUES (1), (2), (3), (4), (5), (6);
"""
JOIN = "SELECT l.k FROM l JOIN r ON l.k = r.k"
LARGER = """\
CREATE TABLE a AS SELECT i, i % 50 AS k FROM generate_series(1, 2000) g(i);
CREATE TABLE b AS SELECT i, i % 50 AS k FROM generate_series(1, 2000) g(i);
"""
NO_PUSHDOWN = "--rules ColumnPruningRule"
NO_COMMUTE = "--disable-rule JoinCommuteRule"


class DiffTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.script = self.folder / "a $(case).sql"

    def fake(self, options="", **bodies):
        """A build that adds optimizer options. A body is shell in which `real` runs the tool."""
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        for stage in ("parse", "bind", "plan", "explain", "run", "fuzz"):
            added = options if stage in ("plan", "explain", "run") else ""
            tool = folder / f"qe-{stage}"
            real = f'{shlex.quote(str(BIN / tool.name))} {added} "$@"'
            body = bodies.get(stage, "real").replace("real", real)
            tool.write_text(f"#!/bin/sh\n{body}\n")
            tool.chmod(0o755)
        return folder

    def run_diff(self, *arguments):
        said = io.StringIO()
        with contextlib.redirect_stdout(said), contextlib.redirect_stderr(said):
            try:
                status = main(list(map(str, arguments)))
            except SystemExit as usage:
                status = usage.code
        return status, said.getvalue()

    def diff(self, new, queries, *options):
        self.script.write_text(TABLES + queries)
        return self.run_diff(BIN, new, self.script, *options)

    def assert_found(self, new, queries, *expected):
        status, said = self.diff(new, queries)
        self.assertEqual(status, 3, said)
        for text in expected:
            self.assertIn(text, said)

    def test_each_class_fails_at_its_own_level_and_below(self):
        for new, query, heading, statuses in (
            (
                self.fake("--cost-model basic"),
                "SELECT k FROM r WHERE k > 1",
                "estimates only, first at estimates",
                [3, 0, 0, 0, 0],
            ),
            (
                self.fake(NO_COMMUTE),
                "SELECT l.k FROM r JOIN l ON l.k = r.k",
                "plan shape, first at memo",
                [3, 3, 0, 0, 0],
            ),
            (
                self.fake(NO_COMMUTE),
                JOIN + " ORDER BY 1",
                "chosen plan, first at memo",
                [3, 3, 3, 0, 0],
            ),
            (
                self.fake(NO_PUSHDOWN),
                "SELECT count(*) FROM generate_series(1, 99) a(i), generate_series(1, 99) b(j) "
                "WHERE i = j",
                "more work, first at ",
                [3, 3, 3, 3, 0],
            ),
            (
                self.fake("--drop-guard LeftJoinToInnerRule.rejects-null"),
                "SELECT r.k FROM r LEFT JOIN l ON l.k = r.k WHERE l.k IS NULL",
                "answer, first at ",
                [3, 3, 3, 3, 3],
            ),
        ):
            levels = ("estimates", "shape", "chosen", "work", "answer")
            for level, status in zip(levels, statuses, strict=True):
                with self.subTest(heading=heading, level=level):
                    found, said = self.diff(new, f"SELECT unknown;\n{query}", "--fail-on", level)
                    self.assertEqual(found, status, said)
                    self.assertTrue(said.startswith(f"{self.script}:4: {heading}"), said)

    def test_the_worst_query_comes_first(self):
        queries = LARGER + "\n".join(
            f"SELECT max(a.i + b.i) FROM a JOIN b ON a.k = b.k WHERE a.i <= {kept};"
            for kept in (1999, 100, 5)
        )
        _, said = self.diff(self.fake(NO_PUSHDOWN), queries, "--lines", 0)
        headings = re.findall(r"sql:(\d+): ([a-z ]+),", said)
        self.assertEqual(headings, [("7", "more work"), ("6", "more work"), ("5", "more work")])
        self.assertRegex(said, r"\n  work: \d+ -> \d+ rows \(\d+\.\d\dx\)\n")

    def test_less_work_is_only_another_plan(self):
        self.script.write_text(LARGER + "SELECT count(*) FROM a JOIN b ON a.k = b.k WHERE a.i < 5")
        status, said = self.run_diff(self.fake(NO_PUSHDOWN), BIN, self.script, "--fail-on", "work")
        self.assertEqual(status, 0, said)
        self.assertIn("chosen=1 work=0", said)

    def test_a_build_without_a_total_is_compared_by_its_operators(self):
        new = self.fake(NO_PUSHDOWN, explain="real 2>&1 | grep -v ^work:")
        query = LARGER + "SELECT count(*) FROM a JOIN b ON a.k = b.k WHERE a.i < 5"
        self.assert_found(new, query, "work=1")

    def test_names_the_first_stage(self):
        for stage, new in (
            ("parse", self.fake(parse="real 2>&1 | sed s/Literal/Value/")),
            ("bind", self.fake(bind="real 2>&1 | sed s/Project/Map/")),
            ("rewritten", self.fake(plan="real 2>&1 | sed s/Project/Map/")),
            ("physical", self.fake(plan="real 2>&1 | sed s/HashInner/MergeInner/")),
            ("result", self.fake(run="real 2>&1 | sed s/^2$/7/")),
        ):
            with self.subTest(stage):
                self.assert_found(new, JOIN, f"first at {stage}\n")

    def test_an_order_that_the_query_leaves_open_is_no_answer(self):
        for tail, note in (
            ("", "another order, which the query leaves open"),
            (" ORDER BY l.k > 0", "another order, which ORDER BY leaves open"),
            (" LIMIT 1", "LIMIT picks other rows"),
        ):
            with self.subTest(tail):
                query = JOIN.replace("l.k FROM", "l.k, l.k > 0 AS tie FROM")
                query += tail.replace("l.k > 0", "tie")
                self.assert_found(self.fake(NO_COMMUTE), query, note, "chosen=1 work=0 answer=0")

    def test_a_wrong_order_is_an_answer_even_under_a_new_plan(self):
        new = self.fake(NO_COMMUTE, run="real 2>&1 | sed 's/^1$/2/;t;s/^2$/1/'")
        self.assert_found(new, JOIN + " ORDER BY 1", "in another order\n", "answer=1")
        self.assert_found(new, JOIN + " ORDER BY 1 LIMIT 1", "the rows differ", "answer=1")

    def test_an_error_that_comes_is_an_answer(self):
        new = self.fake(run="sed 's,6 / 2,6 / 0,' | real")
        self.assert_found(new, "SELECT 6 / 2", "success before, runtime error now", "answer=1")

    def test_a_crash_or_a_hang_is_blamed_on_its_query_alone(self):
        for death, outcome in (("kill -KILL $$", "crash"), ("exec sleep 60", "timeout")):
            body = (
                'text=$(cat); case $text in *fatal*) ;; *) echo "$text" | real; exit;; esac\n'
                f"echo \"$text\" | sed '/fatal/,$d' | real; {death}"
            )
            with self.subTest(outcome):
                queries = "SELECT 1;\nSELECT 2 AS fatal;\nSELECT k FROM l;"
                _, said = self.diff(self.fake(run=body), queries, "--timeout", 3)
                self.assertIn(":4: answer, first at result", said)
                self.assertIn(f"success before, {outcome} now", said)
                self.assertIn(
                    "queries=3 failing=0 estimates=0 shape=0 chosen=0 work=0 answer=1", said
                )

    def test_explain_has_no_answer(self):
        new = self.fake("--cost-model basic")
        self.assert_found(
            new,
            "EXPLAIN SELECT k FROM r WHERE k > 1",
            "estimates=1 shape=0 chosen=0 work=0 answer=0",
        )

    def test_seeds_come_from_the_old_build_and_jobs_change_nothing(self):
        new = self.fake(NO_COMMUTE, fuzz="exit 1")
        one, three = (self.run_diff(BIN, new, "--seeds", "0..2", "--jobs", n) for n in (1, 3))
        self.assertEqual(one, three)
        self.assertRegex(one[1], r"\nrule +more +less.*\nJoinCommuteRule +0 +[1-9]")
        self.assertIn("scripts=3 ", one[1])

    def test_promql_is_known_by_its_suffix_or_by_the_option(self):
        new = self.fake(run="sed 's/up [*] 2/up * 3/' | real")
        for name, options in (("a.promql", []), ("a.txt", ["--lang", "promql"])):
            with self.subTest(name):
                script = self.folder / name
                script.write_text("load 1m\n  up 1 2\n\nup\neval instant at 1m up * 2\nup +")
                status, said = self.run_diff(BIN, new, script, *options)
                self.assertEqual(status, 3, said)
                self.assertIn(f"{name}:5: answer, first at result", said)
                self.assertIn(
                    "queries=3 failing=1 estimates=0 shape=0 chosen=0 work=0 answer=1", said
                )

    def test_seeds_are_in_the_language_asked_for(self):
        old = self.fake(fuzz='case $* in *"--lang promql"*) echo "vector(1)";; esac')
        status, said = self.run_diff(old, BIN, "--lang", "promql", "--seeds", "0..1")
        self.assertEqual(status, 0, said)
        self.assertIn("scripts=2 queries=2 failing=0", said)

    def test_bad_input_and_wrong_usage(self):
        self.script.write_text("SELECT 1")
        for status, reason, arguments in (
            (1, "has no qe-parse", [self.folder, self.script]),
            (1, "No such file", [BIN, self.folder / "missing.sql"]),
            (1, "holds no .sql", [BIN, self.fake()]),
            (1, "exited with status 2", [self.fake("--no-such-option"), self.script]),
            (1, "no-such-folder", [BIN, self.script, "--data", "no-such-folder"]),
            (2, "nothing to compare", [BIN]),
            (2, "A <= B", [BIN, "--seeds", "5..1"]),
        ):
            with self.subTest(reason):
                found, said = self.run_diff(BIN, *arguments)
                self.assertEqual(found, status, said)
                self.assertIn(reason, said)


class ScriptTest(unittest.TestCase):
    def test_only_a_bare_semicolon_ends_a_statement(self):
        script = parse_script("a.sql", b"-- it's;\nSELECT ';' /* ; */;; SELECT\n\";\";\n'open;")
        self.assertEqual(
            [(statement.line, statement.text) for statement in script.statements],
            [(2, "SELECT ';' /* ; */;"), (2, 'SELECT\n";";'), (4, "'open;")],
        )

    def test_a_promql_statement_ends_where_it_cannot_go_on(self):
        statements = [
            'load 1m\n  a{b="#;"} 1+1x2\n  c 1 _ stale',
            "eval instant at 1m\n  a +\n\n  c",
            "clear",
            "a\n  # why\n  / on (b) group_left (c)\n  d",
            "sum by (b)\n  (a\n\n)",
            "a\n  offset 1m;",
            "-a{b=`\n\n`}",
            "eval range from 0 to 1m step 1m a",
            "load 1m\n  a 1",
        ]
        text = "# it's;\n" + "\n".join(statements) + "\n# end\na # note\n\n-a"
        found = parse_script("a.promql", text.encode()).statements
        self.assertEqual([statement.text for statement in found], [*statements, "a", "-a"])
        self.assertEqual([s.line for s in found if not s.is_query], [2, 9, 24])
