"""Holds the engine's includes to the layers in engine/CMakeLists.txt."""

import re
import tempfile
import unittest
from pathlib import Path

ENGINE = Path(__file__).resolve().parent.parent / "engine"
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def read_layers(cmake):
    """Maps each layer to all that it reaches, itself included."""
    uses = {}
    for name, rest in re.findall(r"qe_layer\(\s*(\w+)([^)]*)\)", re.sub(r"#.*", "", cmake)):
        uses[name] = rest.partition("USES")[2].partition("LIBRARIES")[0].split()

    def reach(name, path):
        if name in path:
            raise ValueError(f"the layers form a cycle: {' -> '.join([*path, name])}")
        return {name}.union(*(reach(used, [*path, name]) for used in uses[name]))

    return {name: reach(name, []) for name in uses}


def allowed(include, reachable):
    parts = include.split("/")
    if ".." in parts or parts[0] in ("tools", "fuzz", "prover", "bench"):
        return False
    return parts[0] != "engine" or parts[1] in reachable


def violations(engine):
    layers = read_layers((engine / "CMakeLists.txt").read_text())
    found = []
    for file in sorted([*engine.rglob("*.h"), *engine.rglob("*.cc")]):
        path = file.relative_to(engine)
        layer = path.parts[0]
        if layer not in layers:
            found.append(f"{path}: is in no layer")
            continue
        for number, line in enumerate(file.read_text(errors="replace").split("\n"), 1):
            if (include := INCLUDE.match(line)) and not allowed(include[1], layers[layer]):
                found.append(f"{path}:{number}: {layer} may not include {include[1]}")
    return found


class EngineTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.layers = read_layers((ENGINE / "CMakeLists.txt").read_text())

    def test_includes_follow_the_layers(self):
        self.assertEqual(violations(ENGINE), [])

    def test_front_ends_and_optimizer_see_no_data_and_no_engine(self):
        for layer in ["sql", "optimizer", *self.layers.keys() & {"promql"}]:
            with self.subTest(layer):
                forbidden = {"storage", "io", "interpreter", "vectorized"}
                self.assertEqual(self.layers[layer] & forbidden, set())

    def test_the_engines_do_not_see_each_other(self):
        self.assertNotIn("vectorized", self.layers["interpreter"])
        self.assertNotIn("interpreter", self.layers["vectorized"])


class CheckTest(unittest.TestCase):
    def test_reports_each_forbidden_include_and_no_other(self):
        files = {
            "CMakeLists.txt": "qe_layer(a LIBRARIES c)\nqe_layer(b USES a)\nqe_layer(c\n USES b)",
            "a/up_test.cc": '#include "engine/a/a.h"\n#include "engine/c/c.h"',
            "b/relative.h": '#include "../c/c.h"',
            "c/deep/fine.cc": '#include <map>\n#include "engine/a/a.h"',
            "d/stray.h": "",
        }
        with tempfile.TemporaryDirectory() as folder:
            for name, text in files.items():
                Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, name).write_text(text)
            self.assertEqual(
                violations(Path(folder)),
                [
                    "a/up_test.cc:2: a may not include engine/c/c.h",
                    "b/relative.h:1: b may not include ../c/c.h",
                    "d/stray.h: is in no layer",
                ],
            )

    def test_refuses_a_cycle(self):
        with self.assertRaisesRegex(ValueError, "a -> b -> a"):
            read_layers("qe_layer(a USES b) qe_layer(b USES a)")


if __name__ == "__main__":
    unittest.main()
