"""Runs the whole tool on a toy project, whose engine is a few lines."""

import contextlib
import io
import re
import shutil
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from mutants import build, checks
from mutants.checks import Check
from mutants.main import main

FILES = {
    ".gitignore": "/build/\n",
    "CMakeLists.txt": """
        cmake_minimum_required(VERSION 3.22)
        set(CMAKE_CXX_COMPILER_WORKS ON)
        project(toy LANGUAGES CXX)
        add_executable(toy engine/toy_test.cc)
        target_compile_options(toy PRIVATE -std=c++20)
    """,
    "engine/a/limits.h": """
        constexpr bool IsSmall(int n) { return n < 10; }
        static_assert(IsSmall(1));
        inline bool IsOdd(int n) { return n % 2 != 0; }
    """,
    "engine/b/order.h": """
        struct Key {
          bool operator<(Key) const { return true; }
        };
        inline bool Precedes(Key a, Key b) { return a < b; }
    """,
    "engine/toy_test.cc": """
        #include "a/limits.h"
        #include "b/order.h"
        int main(int count, char**) { return IsSmall(count) && Precedes({}, {}) ? 0 : 1; }
    """,
}


@unittest.skipUnless(shutil.which(build.COMPILER), "needs ci/setup fuzz")
class MainTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.root = Path(cls.enterClassContext(tempfile.TemporaryDirectory())).resolve()
        for name, text in FILES.items():
            (cls.root / name).parent.mkdir(parents=True, exist_ok=True)
            (cls.root / name).write_text(text)
        subprocess.run(["git", "init", "--quiet", cls.root], check=True)
        cls.home = cls.root / "build" / "mutants"

    def run_tool(self, *arguments, command=("build/toy",)):
        out, err = io.StringIO(), io.StringIO()
        with (
            mock.patch.object(checks, "all_checks", return_value=[Check("toy", command)]),
            mock.patch.object(signal, "signal"),
            contextlib.redirect_stdout(out),
            contextlib.redirect_stderr(err),
        ):
            return main(list(arguments), self.root), out.getvalue(), err.getvalue()

    def test_lists_survivors_and_reruns_one_without_building(self):
        status, out, err = self.run_tool()
        self.assertEqual(status, 0, err)
        # Key has no `<=`, so its off-by-one does not compile, and that line is left out.
        self.assertRegex(err, r"order.h:5 \[\w+\]: it does not compile")
        self.assertRegex(out, r"limits.h:2: off by one \[\w+\]: not reached\n +`n < 10` -> `n <= ")
        self.assertRegex(out, r"engine/a +1 +2 +2 +33%\n")
        self.assertEqual(out.splitlines()[-1], "1 caught, 2 survived")
        self.assertNotIn("caught: ", out)
        self.assertRegex(
            (self.home / "report.txt").read_text(), "limits.h:2: .* caught: toy failed"
        )

        # With nine arguments, the toy asks about 10. This check fails only if the answer is wrong.
        boundary = re.search(r"off by one \[(\w+)\]", out)[1]
        built = (self.home / "tree/build/toy").stat().st_mtime_ns
        at_ten = "build/toy 1 2 3 4 5 6 7 8 9"
        _, out, _ = self.run_tool("--only", boundary, command=("sh", "-c", f"! {at_ten}"))
        self.assertEqual(out.splitlines()[-1], "1 caught, 0 survived")
        _, out, _ = self.run_tool("--only", boundary, command=("sh", "-c", f"{at_ten}; true"))
        self.assertIn("survived 1 check\n", out)
        self.assertEqual((self.home / "tree/build/toy").stat().st_mtime_ns, built)

        status, _, err = self.run_tool("--only", boundary, command=("false",))
        self.assertEqual(status, 1)
        self.assertIn("toy failed with no mutant on", err)
        for name, text in FILES.items():
            self.assertEqual((self.root / name).read_text(), text)

    def test_a_path_narrows_the_draw(self):
        _, out, _ = self.run_tool("--list", "--count", "2", str(self.root / "engine/a"))
        self.assertRegex(out, r"^(engine/a/limits.h:.*\n){2}$")

    def test_an_unknown_path_or_id_is_wrong_usage(self):
        self.assertEqual(self.run_tool(str(self.root / "engine/toy_test.cc"))[0], 2)
        self.assertEqual(self.run_tool("--only", "00000000")[0], 2)
