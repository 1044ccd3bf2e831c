"""Runs the Python examples in README.md and docs/, and compares what they print."""

import contextlib
import doctest
import importlib.util
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@unittest.skipUnless(importlib.util.find_spec("pyarrow"), "needs the data frame libraries")
class DocsTest(unittest.TestCase):
    def test_each_example_prints_what_its_page_shows(self):
        runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
        for path in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]:
            # A fence would count as output, so each becomes an empty line.
            page = re.sub(r"(?m)^```.*", "", path.read_text(encoding="utf-8"))
            examples = doctest.DocTestParser().get_doctest(page, {}, path.name, str(path), 0)
            with contextlib.chdir(ROOT):
                runner.run(examples)
        self.assertEqual(runner.failures, 0)
        self.assertGreater(runner.tries, 0)
