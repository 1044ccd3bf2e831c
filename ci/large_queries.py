"""Statements far larger than people write by hand, and how their cost grows.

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
