"""Checks that each relative link in README.md, CHANGELOG.md and docs/ leads somewhere."""

import re
import tempfile
import unittest
from pathlib import Path
from urllib.parse import unquote, urlsplit

ROOT = Path(__file__).resolve().parent.parent
FENCED = re.compile(r"^ *```.*?^ *```", re.MULTILINE | re.DOTALL)
CODE = re.compile(r"(`+)(?:(?!\n\n).)+?\1", re.DOTALL)
HEADING = re.compile(r"^#+ +(.*)", re.MULTILINE)
# The target of [text](target), or of the definition [name]: target.
TARGET = re.compile(r"(?:\]\(|^\[[^\]\n]+\]: +)([^\s)]+)", re.MULTILINE)


def without(pattern, page):
    """Removes the matches, but keeps their line breaks so that lines keep their numbers."""
    return pattern.sub(lambda match: "\n" * match[0].count("\n"), page)


def anchors(page):
    """The anchors that GitHub gives the page's headings."""
    found = set()
    for heading in HEADING.findall(without(FENCED, page)):
        text = re.sub(r"\]\([^)]*\)", "", heading).strip().lower()
        anchor = base = re.sub(r"[^\w -]", "", text).replace(" ", "-")
        repeats = 0
        while anchor in found:
            repeats += 1
            anchor = f"{base}-{repeats}"
        found.add(anchor)
    return found


def broken_links(path):
    """Yields the line number and target of each link on the page that leads nowhere."""
    prose = without(CODE, without(FENCED, path.read_text(encoding="utf-8")))
    for link in TARGET.finditer(prose):
        url = urlsplit(link[1])
        if url.scheme or url.netloc:
            continue
        file = path.parent / unquote(url.path) if url.path else path
        if url.fragment and file.suffix == ".md" and file.is_file():
            works = unquote(url.fragment) in anchors(file.read_text(encoding="utf-8"))
        else:
            works = file.exists()
        if not works:
            yield prose.count("\n", 0, link.start()) + 1, link[1]


class DocsTest(unittest.TestCase):
    maxDiff = None

    def test_each_link_leads_to_a_file_and_heading(self):
        pages = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
        broken = [
            f"{path.relative_to(ROOT)}:{line}: {target}"
            for path in pages
            for line, target in broken_links(path)
        ]
        self.assertEqual(broken, [])


class ReaderTest(unittest.TestCase):
    def test_names_anchors_as_github_does(self):
        page = "# A `b_c`, d?\n## --e and [f](g.md)\n```sh\n# no\n```\n## H\n### H\n"
        self.assertEqual(anchors(page), {"a-b_c-d", "--e-and-f", "h", "h-1"})

    def test_finds_each_broken_link_with_its_line(self):
        with tempfile.TemporaryDirectory() as folder:
            page = Path(folder, "page.md")
            Path(folder, "other.md").write_text("# There\n")
            page.write_text(
                "# Here\n"
                "[a](#here) [b](other.md#there) [c](.) [d](https://example.org/x) `[e](code)`\n"
                "```\n[f](fenced)\n```\n"
                "[`g`](#there) [two\nlines](other.md#here) ![h](gone.png)\n"
                "[i]: gone.md#here\n"
            )
            self.assertEqual(
                list(broken_links(page)),
                [(6, "#there"), (7, "other.md#here"), (7, "gone.png"), (8, "gone.md#here")],
            )


if __name__ == "__main__":
    unittest.main()
