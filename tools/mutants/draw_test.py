"""The same seed and source give the same mutants."""

import unittest

from mutants import draw
from mutants.plant import planted

SOURCE = "void F() {\n" + "".join(f"  if (a < {n}) Go();\n" for n in range(20)) + "}\n"


def drawn(source, seed):
    return [m.id for m in draw.shuffled(draw.all_mutants({"engine/a/f.cc": source}), seed)]


class DrawTest(unittest.TestCase):
    def test_the_seed_gives_the_order(self):
        self.assertEqual(drawn(SOURCE, 1), drawn(SOURCE, 1))
        self.assertNotEqual(drawn(SOURCE, 1), drawn(SOURCE, 2))
        self.assertCountEqual(drawn(SOURCE, 1), drawn(SOURCE, 2))

    def test_ids_and_order_outlast_an_edit_elsewhere(self):
        before = drawn(SOURCE, 1)
        after = drawn("void G() { Stop(); }\n" + SOURCE, 1)
        self.assertEqual([name for name in after if name in before], before)

    def test_equal_lines_get_different_ids(self):
        self.assertEqual(len(set(drawn("void F() {\n  Go();\n  Go();\n}", 1))), 2)

    def test_planting_keeps_line_numbers(self):
        source = "bool F() {\n  return a <\n         b;\n}\n"
        text = planted(source, draw.all_mutants({"engine/a/f.cc": source}))
        self.assertEqual(text.count("\n"), source.count("\n"))
        self.assertRegex(text, r"Flip<0x\w+>\( ::qe_mutant::Less<0x\w+>\(a ,\n +b\)\);")
