"""Statements that are very large, or easily made quadratic, and how their cost grows.

python3 ci/large_queries.py [NAME...] times each at its size and at a quarter of it.
large_queries_test.py checks their answers.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

QE_RUN = Path(__file__).resolve().parent.parent / "build" / "bin" / "qe-run"
TABLE = "CREATE TABLE t AS SELECT value AS a, 'x' || value AS s FROM generate_series(1, {});\n"


class Case(NamedTuple):
    script: str
    last_line: str  # Of the result, as CSV.
    csv: str = ""  # The file f.csv.


def joined(separator: str, pattern: str, numbers: Iterable[int]) -> str:
    return separator.join(pattern.format(i, i - 1) for i in numbers)


def count_where(condition: str, count: int) -> Case:
    return Case(f"{TABLE.format(1000)}SELECT COUNT(*) FROM t WHERE {condition}", str(count))


def in_list(n: int) -> Case:
    return count_where(f"a IN ({joined(', ', '{}', range(0, 2 * n, 2))})", 500)


def in_list_of_text(n: int) -> Case:
    values = joined(", ", "'x{}'", range(0, 2 * n, 2))
    return count_where(f"s NOT IN ({values})", 500)


def ors(n: int) -> Case:
    return count_where(joined(" OR ", "a = {}", range(0, 2 * n, 2)), 500)


def ors_of_ands(n: int) -> Case:
    return count_where(joined(" OR ", "(a = {0} AND s = 'x{0}')", range(0, 2 * n, 2)), 500)


def ands(n: int) -> Case:
    return count_where(joined(" AND ", "a <> {}", range(0, 2 * n, 2)), 500)


def ors_over_join(n: int) -> Case:
    condition = joined(" OR ", "(t.a = {0} AND u.s = 'x{0}')", range(0, 2 * n, 2))
    query = f"SELECT COUNT(*) FROM t JOIN t AS u ON t.a = u.a WHERE {condition}"
    return Case(TABLE.format(1000) + query, "500")


def case_branches(n: int) -> Case:
    return count_where(f"CASE a {joined(' ', 'WHEN {0} THEN {1}', range(n))} END < 10", 10)


def values_rows(n: int) -> Case:
    rows = joined(", ", "({0}, 'x{0}')", range(n))
    return Case(f"SELECT SUM(a) FROM (VALUES {rows}) AS v (a, s)", str(n * (n - 1) // 2))


def union(operator: str, n: int) -> Case:
    branches = joined(f" {operator} ", "SELECT a + {} AS b FROM t WHERE a = 1", range(n))
    query = f"SELECT SUM(b) FROM ({branches}) AS u WHERE b > 1"
    return Case(TABLE.format(10) + query, str(n * (n + 1) // 2 - 1))


def selected_columns(n: int) -> Case:
    query = f"SELECT {joined(', ', 'a + {0} AS c{0}', range(n))} FROM t"
    return Case(f"{TABLE.format(10)}{query} ORDER BY c0", joined(",", "{}", range(10, n + 10)))


def over_wide_file(n: int, query: str, last_line: str) -> Case:
    row = joined(",", "{}", range(n))
    return Case(query, last_line.format(row), f"{joined(',', 'c{}', range(n))}\n" + f"{row}\n" * 10)


def file_columns(n: int) -> Case:
    return over_wide_file(n, "SELECT * FROM 'f.csv' WHERE c1 = 1 ORDER BY c0", "{}")


def distinct_columns(n: int) -> Case:
    return over_wide_file(n, "SELECT DISTINCT * FROM 'f.csv'", "{}")


def joined_columns(n: int) -> Case:
    query = "SELECT l.* FROM 'f.csv' AS l JOIN 'f.csv' AS r ON l.c0 = r.c0 LIMIT 3"
    return over_wide_file(n, query, "{}")


def aggregated_columns(n: int) -> Case:
    return over_wide_file(n, f"SELECT {joined(', ', 'MAX(c{})', range(n))} FROM 'f.csv'", "{}")


def inserted_columns(n: int) -> Case:
    row = joined(",", "{}", range(n))
    create = f"CREATE TABLE w ({joined(', ', 'c{} BIGINT', range(n))});"
    return Case(f"{create} INSERT INTO w VALUES ({row}); SELECT * FROM w", row)


def cell_bytes(n: int) -> Case:
    query = "SELECT a, length(s) FROM 'f.csv' WHERE s LIKE '%x' GROUP BY a, s ORDER BY s"
    return Case(query, f"1,{n}", f'a,s\n1,"{"x" * n}"\n2,y\n')


def doubling_ctes(n: int, step: str, last_line: str) -> Case:
    ctes = joined(", ", f"c{{0}} AS ({step})", range(1, n + 1))
    return Case(f"WITH c0 AS (SELECT 1 AS a), {ctes} SELECT a FROM c{n}", last_line)


def ctes_joined(n: int) -> Case:
    step = "SELECT l.a + r.a AS a FROM c{1} AS l JOIN c{1} AS r ON l.a = r.a"
    return doubling_ctes(n, step, str(2**n))


def ctes_united(n: int) -> Case:
    return doubling_ctes(n, "SELECT a FROM c{1} UNION SELECT a FROM c{1}", "1")


def ctes_in_subqueries(n: int) -> Case:
    return doubling_ctes(n, "SELECT (SELECT a FROM c{1}) + (SELECT a FROM c{1}) AS a", str(2**n))


def ctes_doubling_a_column(n: int) -> Case:
    return doubling_ctes(n, "SELECT a + a AS a FROM c{1} WHERE a > 0", str(2**n))


def count_pairs(n: int, condition: str, count: int) -> Case:
    return Case(f"{TABLE.format(n)}SELECT COUNT(*) FROM t JOIN t AS u ON {condition}", str(count))


def band_join(n: int) -> Case:
    return count_pairs(n, "t.a BETWEEN u.a - 1 AND u.a + 1", 3 * n - 2)


def overlap_join(n: int) -> Case:
    return count_pairs(n, "t.a % 2 = u.a % 2 AND t.a <= u.a + 2 AND u.a <= t.a + 2", 3 * n - 4)


def or_join(n: int) -> Case:
    return count_pairs(n, "t.a = u.a + 1 OR t.s = u.s", 2 * n - 1)


def sum_of_subquery(n: int, subquery: str, total: int) -> Case:
    return Case(f"{TABLE.format(n)}SELECT SUM({subquery}) FROM t", str(total))


def latest_before(n: int) -> Case:
    latest = "(SELECT u.a FROM t AS u WHERE u.a < t.a ORDER BY u.a DESC LIMIT 1)"
    return sum_of_subquery(n, latest, n * (n - 1) // 2)


def least_after(n: int) -> Case:
    least = "(SELECT MIN(u.a) FROM t AS u WHERE u.a > t.a)"
    return sum_of_subquery(n, least, n * (n + 1) // 2 - 1)


def exists_after(n: int) -> Case:
    exists = "CAST(EXISTS (SELECT 1 FROM t AS u WHERE u.a > t.a) AS BIGINT)"
    return sum_of_subquery(n, exists, n - 1)


def recursion_rounds(n: int) -> Case:
    chain = "SELECT 0 AS a UNION ALL SELECT t.a FROM c JOIN t ON t.a - 1 = c.a"
    return Case(f"{TABLE.format(n)}WITH RECURSIVE c AS ({chain}) SELECT MAX(a) FROM c", str(n))


def deletes(n: int) -> Case:
    statements = joined("", "DELETE FROM t WHERE a = {};", range(1, 1000 * n, 1000))
    return Case(f"{TABLE.format(1000 * n)}{statements}SELECT COUNT(*) FROM t", str(999 * n))


def tables(n: int) -> Case:
    statements = joined("", "CREATE TABLE t{0} AS SELECT a + 1 AS a FROM t{1};", range(1, n + 1))
    return Case(f"CREATE TABLE t0 AS SELECT 0 AS a;{statements}FROM t{n}", str(n))


def like_bytes(n: int) -> Case:
    query = f"SELECT s LIKE '%{'a' * (n // 100)}b%' OR s LIKE '%{'a_' * 50}b%' FROM 'f.csv'"
    return Case(query, "false", f"k,s\n1,{'a' * n}\n")


CASES: dict[str, tuple[Callable[[int], Case], int]] = {
    "in_list": (in_list, 100_000),
    "in_list_of_text": (in_list_of_text, 100_000),
    "ors": (ors, 10_000),
    "ors_of_ands": (ors_of_ands, 10_000),
    "ors_over_join": (ors_over_join, 10_000),
    "ands": (ands, 10_000),
    "case_branches": (case_branches, 10_000),
    "values_rows": (values_rows, 100_000),
    "union_all": (lambda n: union("UNION ALL", n), 1000),
    "union": (lambda n: union("UNION", n), 1000),
    "selected_columns": (selected_columns, 10_000),
    "file_columns": (file_columns, 10_000),
    "distinct_columns": (distinct_columns, 10_000),
    "joined_columns": (joined_columns, 10_000),
    "aggregated_columns": (aggregated_columns, 10_000),
    "inserted_columns": (inserted_columns, 10_000),
    "cell_bytes": (cell_bytes, 100_000_000),
    "ctes_joined": (ctes_joined, 30),
    "ctes_united": (ctes_united, 30),
    "ctes_in_subqueries": (ctes_in_subqueries, 30),
    "ctes_doubling_a_column": (ctes_doubling_a_column, 30),
    "band_join": (band_join, 1_000_000),
    "overlap_join": (overlap_join, 1_000_000),
    "or_join": (or_join, 1_000_000),
    "latest_before": (latest_before, 1_000_000),
    "least_after": (least_after, 1_000_000),
    "exists_after": (exists_after, 1_000_000),
    "recursion_rounds": (recursion_rounds, 100_000),
    "deletes": (deletes, 1000),
    "tables": (tables, 10_000),
    "like_bytes": (like_bytes, 10_000_000),
}


def run(case: Case, *options: str) -> tuple[str, float]:
    """Returns the last line of the result, or the error, and the seconds that it took."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "f.csv").write_text(case.csv)
        start = time.perf_counter()
        done = subprocess.run(
            [QE_RUN, "--format", "csv", *options],
            input=case.script,
            cwd=folder,
            capture_output=True,
            text=True,
            check=False,
        )
        seconds = time.perf_counter() - start
    if done.returncode != 0:
        return f"status {done.returncode}: {done.stderr[:200]}", seconds
    return done.stdout.splitlines()[-1], seconds


def main(names: list[str]) -> int:
    print(f"{'case':<24}{'size':>12}{'ms':>8}  over a quarter of the size")
    status = 0
    for name in names or CASES:
        make, size = CASES[name]
        times = []
        for case in make(size // 4), make(size):
            answer, seconds = min(
                (run(case, "--timeout=10s") for _ in range(3)), key=lambda r: r[1]
            )
            times.append(seconds)
            if answer != case.last_line:
                print(f"{name}: wrong answer: {answer[:200]}")
                status = 1
        print(f"{name:<24}{size:>12,}{times[1] * 1000:>8.0f}  {times[1] / times[0]:.1f}")
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
