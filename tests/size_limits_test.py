"""At each limit on size a statement runs, and just past it the refusal names the limit."""

import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "ci"))
from large_queries import Case, joined, run


def tables(n):
    return "SELECT COUNT(*) FROM " + joined(", ", "(SELECT 1 AS a) AS t{}", range(n))


def grouping_sets(n):
    sets = ", ".join(["(a)"] * n)
    query = f"SELECT a FROM (SELECT 1 AS a) AS t GROUP BY GROUPING SETS ({sets})"
    return f"SELECT COUNT(*) FROM ({query}) AS s"


def rounds(n):
    query = f"SELECT 1 UNION ALL SELECT a + 1 FROM r WHERE a < {n}"
    return f"WITH RECURSIVE r (a) AS ({query}) SELECT MAX(a) FROM r"


def subqueries(n):
    return f"SELECT COUNT(*) WHERE 1 IN ({', '.join(['(SELECT 1)'] * n)})"


def queries(n):
    return f"SELECT COUNT(*) FROM ({' UNION ALL '.join(['SELECT 1'] * (n - 2))}) AS u"


def nesting(n):
    return "SELECT " + "abs(" * (n - 1) + "7" + ")" * (n - 1)


LIMITS = [
    (tables, 200, "1", "at most 200 tables"),
    (grouping_sets, 4096, "4096", "at most 4096 grouping sets"),
    (rounds, 1_000_000, "1000000", "1000000 rounds"),
    (subqueries, 500, "1", "at most 500 subqueries"),
    (queries, 10_000, "9998", "at most 10000 queries"),
    (nesting, 500, "7", "at most 500 deep"),
]


class SizeLimitsTest(unittest.TestCase):
    def test_at_and_past_each_limit(self):
        for make, limit, answer, refusal in LIMITS:
            with self.subTest(make.__name__):
                self.assertEqual(run(Case(make(limit), ""))[0], answer)
                self.assertRegex(run(Case(make(limit + 1), ""))[0], f"limit error: .*{refusal}")

    def test_far_past_a_limit_nothing_is_built(self):
        keys = joined(", ", "a + {}", range(60))
        for script in (
            nesting(1_000_000),
            "SELECT " + "(" * 1_000_000,
            "SELECT " + "(" * 1_000_000 + "1" + ")" * 1_000_000,
            "SELECT * FROM " + "(" * 1_000_000,
            "(" * 1_000_000 + "SELECT 1",
            "SELECT 1" + " + 1" * 1_000_000,
            f"SELECT 1 FROM (SELECT 1 AS a) AS t GROUP BY CUBE ({keys})",
        ):
            with self.subTest(script[:20]):
                self.assertIn("limit error", run(Case(script, ""))[0])

    def test_promql_steps(self):
        query = Case("count_over_time(vector(1)[10s:1s])", "")
        refusal = run(query, "--lang=promql", "--start=0", "--end=10000000", "--step=1s")[0]
        self.assertRegex(refusal, "limit error: .*steps, and at most 10000000")
