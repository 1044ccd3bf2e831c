"""Runs the console blocks in README.md and docs/, and compares what they print."""

import os
import re
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BLOCK = re.compile(r"^( *)```console *\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.MULTILINE)


def transcripts(page):
    """Yields the line number, command and expected output of each command on the page."""
    blocks = list(BLOCK.finditer(page))
    if len(blocks) != len(re.findall(r"^[ >]*```+ *console", page, re.MULTILINE)):
        raise ValueError("a console block is malformed or never closed")
    for block in blocks:
        line = page.count("\n", 0, block.start(2)) + 1
        before, *parts = COMMAND.split(re.sub(f"(?m)^{block[1]}", "", block[2]))
        if before or not parts:
            raise ValueError(f"line {line}: a console block must start with '$ '")
        for command, output in zip(parts[::2], parts[1::2], strict=True):
            yield line, command, output
            line += 1 + command.count("\n") + output.count("\n")


def run(command):
    return subprocess.run(
        ["bash", "-c", command],
        cwd=ROOT,
        env={**os.environ, "PATH": f"{ROOT / 'build' / 'bin'}{os.pathsep}{os.environ['PATH']}"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=300,
        check=False,
    ).stdout


class DocsTest(unittest.TestCase):
    maxDiff = None

    def test_each_command_prints_what_its_page_shows(self):
        commands = 0
        for path in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]:
            name = path.relative_to(ROOT)
            with self.subTest(str(name)):
                for line, command, output in transcripts(path.read_text(encoding="utf-8")):
                    commands += 1
                    with self.subTest(f"{name}:{line}"):
                        self.assertEqual(output, run(command))
        self.assertGreater(commands, 0)


class ReaderTest(unittest.TestCase):
    def test_finds_each_command_with_its_line_and_output(self):
        page = (
            "```sh\n$ no\n```\n"
            "```console\n$ a \\\n  b\n1\n\n2\n$ c\n```\n"
            "  ```console\n  $ d\n   3\n  ```\n"
        )
        self.assertEqual(
            list(transcripts(page)),
            [(5, "a \\\n  b", "1\n\n2\n"), (10, "c", ""), (13, "d", " 3\n")],
        )

    def test_refuses_a_block_that_it_would_skip(self):
        for page in ["```console\nqe-run\n```\n", "```console\n```\n", "```console\n$ a\n"]:
            with self.subTest(page), self.assertRaises(ValueError):
                list(transcripts(page))


if __name__ == "__main__":
    unittest.main()
