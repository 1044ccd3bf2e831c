"""The check that lets a PromQL benchmark go on must notice a wrong answer."""

import json
import unittest

from bench.metrics_answers import ON_AVERAGE, POINT_BY_POINT, judge


def body(**series):
    result = [
        {"metric": {"job": job}, "values": [[600 * i, str(v)] for i, v in enumerate(values)]}
        for job, values in series.items()
    ]
    return json.dumps({"data": {"result": result}})


class JudgeTest(unittest.TestCase):
    def test_verdicts(self):
        own = body(a=[1, 2, 4])
        for query, other, standard, verdict in (
            ("x", own, POINT_BY_POINT, "within 0"),
            ("x", body(a=[1, 2, 4 + 4e-12]), POINT_BY_POINT, "within 1e-12"),
            ("x", body(a=[1, 2, 4.001]), POINT_BY_POINT, "at 1200 is 4.0, and there 4.001"),
            ("x", body(a=[1, 2, "NaN"]), POINT_BY_POINT, "and there nan"),
            ("x", body(a=[1, 2]), POINT_BY_POINT, 'only one has {"job": "a"} at 1200'),
            ("x", body(b=[1, 2, 4]), POINT_BY_POINT, "only one has"),
            ("topk(1, x)", body(b=[1, 2, 4]), POINT_BY_POINT, "within 0"),
            ("x", body(a=[9, 3, 3]), ON_AVERAGE, "within 0"),
            ("x", body(a=[1, 3, 4]), ON_AVERAGE, "on average is 3.0, and there 3.5"),
        ):
            with self.subTest(verdict):
                self.assertIn(verdict, judge(query, 0, own, other.encode(), standard))
