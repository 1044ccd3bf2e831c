"""qe-spark against qe-run. All that needs Spark is skipped without pyspark or Java."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PYTHON = os.environ.get("QE_PYTHON", str(ROOT / "build/peers/venv/bin/python"))

FILES = {
    "plain.csv": 'id,s,price,x,day,at,ok\n1,"",1.50,1e-7,2024-02-29,2024-01-01 10:00:00.25,true\n'
    '2,,NA,NaN,,2024-01-02,FALSE\n3,"a ""b""\nc,\\",-0.05,-inf,0001-01-01,,\n'
    '4, padded ,2,-0e0,1582-10-10,1500-01-01T01:02,true\n5," kept ",,,,,\n,,,,,,\n',
    "odd {a,b} [1] %20'.csv": "a.b;`c`;A.B\r\n1;x;2\r\n;;\r\n",
    "part1.csv": "a,b\n1,x\n",
    "part2.csv": "c\ta\nNA\t2\n",
    "odd_column.csv": "n;price\n1;2,5\n",
    "late_crlf.csv": "n,s\n" + "1,x\n" * 300_000 + '2,y\r\n3,"z"\r\n4,\r\n5,w\n',
    "set/year=2024/city=a%20b/0.csv": "n\n1\n",
    "set/year=__HIVE_DEFAULT_PARTITION__/city=007/0.csv": "n\n2\n",
    "rounded.csv": "a,b\n" + "1,2.5\n" * 200_000 + "1,2.55\n",
    "late_number.csv": "a,b\n" + "100,\n" * 250_000 + "1,10\n",
    "ragged.csv": "a,b\n" + "1,2.5\n" * 200_000 + "1\n",
}
AGREEING = """
    FROM 'plain.csv' ORDER BY id;
    FROM read_csv('plain.csv', nulls = ['NA', '1'], trim = false) ORDER BY id, s;
    FROM 'odd {a,b} [1] %20''.csv';
    FROM 'part*.csv' ORDER BY a;
    SELECT n FROM (FROM 'odd_column.csv');
    SELECT n, length(s) AS size FROM read_csv('late_crlf.csv', trim = false) WHERE n > 1 ORDER BY n;
    FROM 'set/**/*.csv' ORDER BY n;
    CREATE TABLE made (n INTEGER, s VARCHAR);
    SELECT COUNT(*) FROM made;
    INSERT INTO made VALUES (1, '${x} '' \\ é'), (NULL, NULL);
    SELECT n / 2 AS half, s FROM made ORDER BY n;
    SELECT COUNT(*) FROM 'rounded.csv';
    SELECT id, id IN (SELECT n FROM made) AS yes, id NOT IN (SELECT n FROM made) AS no,
        1 / x AS inverse, ceil(x) AS up, atan2(x, -1) AS angle, power(1, x) AS one,
        CAST(at AS VARCHAR) AS text, CAST(day || ' 10:00:00+01:00' AS TIMESTAMP) AS moment
    FROM 'plain.csv' ORDER BY id;
    SELECT id, COUNT(*) OVER (ORDER BY day RANGE INTERVAL '600 years' PRECEDING) AS ages,
        COUNT(*) OVER (ORDER BY day RANGE INTERVAL '1 day' PRECEDING) AS days,
        COUNT(*) OVER (ORDER BY at RANGE INTERVAL '14 hours' PRECEDING) AS hours
    FROM 'plain.csv' ORDER BY id;
    WITH c AS (SELECT id AS t1 FROM 'plain.csv' WHERE id > 0 ORDER BY id DESC)
    SELECT (FROM c LIMIT 1) AS last, n FROM made WHERE EXISTS (FROM c WHERE t1 > n);
"""
FAILING = """
    SELECT SUM(b) FROM 'rounded.csv';
    SELECT SUM(a) FROM 'ragged.csv';
    SELECT MAX(b) FROM 'late_number.csv';
    SELECT 1 / (a - 1) FROM 'part1.csv';
"""
WRITE_PARQUET = """
import os, pyarrow as pa, pyarrow.parquet as pq
types = dict(nanos=pa.timestamp("ns"), span=pa.duration("us"), small=pa.int8(), f=pa.float32(),
    u32=pa.uint32(), u64=pa.uint64(), d=pa.decimal128(5, 2), date=pa.date32(),
    local=pa.timestamp("ms"), zoned=pa.timestamp("us", "UTC"))
columns = {name: pa.array([100], type) for name, type in types.items()}
table = pa.table(columns | dict(tags=[[1]], nothing=[None], s=["x"]))
for day in ("2025-01-01", "2025-01-02"):
    os.mkdir(f"day={day}")
    pq.write_table(table, f"day={day}/0.parquet", use_deprecated_int96_timestamps=day[-1] == "2")
"""


def run(tool, script, folder=None, *options, **environment):
    return subprocess.run(
        [ROOT / "build/bin" / tool, "--keep-going", "--format=csv", *options, "-c", script],
        cwd=folder,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=False,
        timeout=600,
    )


def has_spark():
    if not shutil.which("java") or not shutil.which(PYTHON):
        return False
    found = subprocess.run([PYTHON, "-c", "import pyspark"], capture_output=True, check=False)
    return found.returncode == 0


class WithoutSpark(unittest.TestCase):
    def test_a_missing_pyspark_says_how_to_get_it(self):
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
            outcome = run("qe-spark", "SELECT 1", QE_PYTHON=f"{folder}/bin/python")
        self.assertEqual(outcome.returncode, 1)
        self.assertIn("cannot start Spark: No module named 'pyspark'", outcome.stderr)
        self.assertIn("ci/peers spark", outcome.stderr)


@unittest.skipUnless(has_spark(), "needs Java and `ci/peers spark`")
class OnSpark(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        for name, text in FILES.items():
            (cls.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (cls.folder / name).write_bytes(text.encode())
        cls.outcome = run("qe-spark", FAILING + AGREEING, cls.folder)

    def test_answers_are_those_of_qe_run(self):
        expected = run("qe-run", AGREEING, self.folder)
        self.assertEqual(expected.returncode, 0, expected.stderr)
        self.assertEqual(self.outcome.stdout, expected.stdout, self.outcome.stderr)

    def test_each_failure_is_one_short_error(self):
        rounded, ragged, late, division = self.outcome.stderr.splitlines()[::3]
        self.assertIn("input error: cannot read '2.55' as DECIMAL(18,1) for column 'b'", rounded)
        self.assertRegex(ragged, "input error: Spark: .*ragged.csv.*Malformed")
        self.assertIn("input error: cannot read '10' as STRING for column 'b', whose type", late)
        self.assertIn("runtime error: Spark: Division by zero", division)

    def test_nothing_is_left_in_the_working_folder(self):
        self.assertCountEqual(os.listdir(self.folder), {name.split("/")[0] for name in FILES})

    @unittest.skipUnless((ROOT / "build/arrow/pyarrow").exists(), "needs ci/setup parquet")
    def test_parquet_columns_that_spark_lacks_do_not_fail_the_others(self) -> None:
        script = "SELECT * EXCLUDE (nanos, span, tags) FROM '*/*.parquet' ORDER BY day"
        with tempfile.TemporaryDirectory() as scratch:
            environment = os.environ | {"PYTHONPATH": str(ROOT / "build/arrow")}
            subprocess.run(
                [sys.executable, "-c", WRITE_PARQUET], cwd=scratch, env=environment, check=True
            )
            expected = run("qe-run", script, scratch)
            outcome = run("qe-spark", script + "; SELECT nanos FROM '*/*.parquet'", scratch)
        self.assertEqual(len(expected.stdout.splitlines()), 3)
        self.assertEqual(outcome.stdout, expected.stdout, outcome.stderr)
        self.assertIn("cannot read the nanosecond TIMESTAMP column 'nanos'", outcome.stderr)

    def test_a_timeout_ends_a_running_job(self):
        endless = """WITH r AS (FROM range(9999) AS g(n))
            SELECT SUM(a.n * b.n % 7 + c.n) FROM r a, r b, r c"""
        with tempfile.TemporaryDirectory() as scratch:
            outcome = run("qe-spark", endless, scratch, "--timeout=30s", TMPDIR=scratch)
            self.assertIn("limit error", outcome.stderr)
            self.assertEqual(os.listdir(scratch), [])

    def test_a_missing_java_says_how_to_get_it(self):
        outcome = run("qe-spark", "SELECT 1", JAVA_HOME=str(self.folder))
        self.assertIn("install Java 17", outcome.stderr)
