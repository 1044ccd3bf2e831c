"""Each large statement gets its answer. One whose cost explodes would never end."""

import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "ci"))
from large_queries import CASES, run


class LargeQueriesTest(unittest.TestCase):
    def test_each_has_its_answer(self):
        for name, (make, size) in CASES.items():
            with self.subTest(name):
                case = make(size)
                self.assertEqual(run(case)[0], case.last_line)
