"""The stages, the reports, and the commands that the package installs."""

import importlib.metadata
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import qe

SCHEMA = "CREATE TABLE t (k BIGINT PRIMARY KEY, a BIGINT);"


class ReportsTest(unittest.TestCase):
    def setUp(self):
        self.session = qe.connect()
        self.session.sql(SCHEMA + "INSERT INTO t VALUES (1, 5), (2, 6), (3, NULL)")

    def test_each_stage_has_its_text(self):
        query = "SELECT a FROM t WHERE a > 2 + 3"
        self.assertIn("2 + 3", self.session.stage(query, "bound"))
        self.assertIn("> 5", self.session.stage(query, "best"))
        stages = ["syntax", "bound", "memo", "alternatives", "best", "physical"]
        self.assertEqual(len({self.session.stage(query, stage) for stage in stages}), len(stages))
        self.assertRaises(ValueError, self.session.stage, query, "none")

    def test_looking_at_a_statement_does_not_carry_it_out(self):
        self.assertRaises(qe.BindError, self.session.explain, "DROP TABLE t")
        self.assertEqual(self.session.tables(), ["t"])

    def test_explain_counts_rows(self):
        explanation = self.session.explain("FROM t WHERE a > ?", [5], analyze=True)
        self.assertEqual(explanation.plan["actual_rows"], 1)
        self.assertIn("Scan", explanation.operators()[-1]["operator"])

    def test_verify_runs_several_plans(self):
        verification = self.session.verify("FROM t x JOIN t y ON x.a = y.k + 4")
        self.assertTrue(verification)
        self.assertGreater(verification.plans, 1)

    def test_a_counterexample_runs(self):
        queries = "SELECT COUNT(a) FROM t", "SELECT COUNT(*) FROM t"
        found = qe.equivalent(*queries, schema=SCHEMA)
        self.assertEqual((bool(found), found.verdict), (False, "differ"))
        session = qe.connect()
        session.sql(found.tables)
        self.assertNotEqual(*(session.sql(query).fetchall() for query in queries))
        self.assertTrue(qe.equivalent("SELECT COUNT(k) FROM t", queries[1], schema=SCHEMA))

    def test_check_finds_a_tie(self):
        self.assertTrue(qe.check("FROM t ORDER BY k LIMIT 1", schema=SCHEMA))
        [tie] = qe.check("FROM t ORDER BY a LIMIT 1", schema=SCHEMA).ties
        self.assertEqual(tie.verdict, "open")
        self.assertIn("k", tie.tie_breaker)
        self.assertRaises(qe.BindError, qe.check, "FROM u", schema=SCHEMA)


class CommandsTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_command(self, *command):
        scripts = Path(sys.executable).parent
        return subprocess.run(
            [scripts / command[0], *command[1:]],
            cwd=self.folder,
            env={"PATH": f"{scripts}:/usr/bin:/bin"},
            capture_output=True,
            text=True,
            check=False,
        )

    def test_each_tool_in_the_package_is_a_command(self):
        commands = {entry.name for entry in importlib.metadata.distribution("qe").entry_points}
        self.assertEqual(commands, {p.name for p in (Path(qe.__file__).parent / "bin").iterdir()})
        for command in commands:
            with self.subTest(command):
                self.assertIn(command, self.run_command(command, "--help").stdout)

    def test_qe_run_reads_parquet(self):
        script = "COPY (SELECT 7 AS a) TO 't.parquet'; FROM 't.parquet'"
        self.assertEqual(self.run_command("qe-run", "--format=csv", "-c", script).stdout, "a\n7\n")

    def test_qe_test_writes_and_checks_a_golden(self):
        golden = self.folder / "one.sql"
        golden.write_text(
            "-- RUN: qe-run --format csv %s | %check\n"
            "-- RUN: qe-run %s | %check(TABLE)\n\nSELECT 6 * 7 AS a;\n"
        )
        self.assertEqual(self.run_command("qe-test", "--update", ".").returncode, 0)
        self.assertEqual(self.run_command("qe-test", ".").returncode, 0)
        golden.write_text(golden.read_text().replace("42", "43"))
        self.assertEqual(self.run_command("qe-test", ".").returncode, 1)

    def test_qe_rules_tests_an_alert(self):
        (self.folder / "r.yml").write_text("groups: [{name: g, rules: [{alert: A, expr: up < 1}]}]")
        for value, status in [(1, 0), (0, 1)]:
            (self.folder / "t.yml").write_text(
                f"rule_files: [r.yml]\ntests:\n"
                f"- input_series: [{{series: up, values: '{value}'}}]\n"
                "  alert_rule_test: [{eval_time: 0m, alertname: A}]\n"
            )
            self.assertEqual(self.run_command("qe-rules", "test", "t.yml").returncode, status)

    def test_importing_loads_no_data_frame_library(self):
        code = "import sys, qe; print({'numpy', 'pandas', 'polars', 'pyarrow'} & set(sys.modules))"
        self.assertEqual(self.run_command("python3", "-c", code).stdout, "set()\n")
