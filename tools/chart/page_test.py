"""Opens the pages of qe-run and qe-rules in headless Chromium, and reads what they show."""

import json
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from explain.page_test import probed

BIN = Path(__file__).resolve().parents[2] / "build" / "bin"
HOSTILE = "</title></svg><img src=x onerror=document.title=1>&amp;'"
SCRIPT = f"""load 1m
  x{{name="{HOSTILE}"}} 0 10 stale 5 NaN 2 4 Inf
  many{{i="0"}} 1

eval range from 0 to 7m step 1m x
eval instant at 1m x or -many
"""

# The page allows no script, so the test takes that policy out before it adds this one.
PROBE = """<script>
const all = (selector) => [...document.querySelectorAll(selector)];
const box = (node) => ["x", "y", "width", "height"].map((side) => node.getBBox()[side]);
const seen = {
  images: document.images.length,
  names: all(".name").map((node) => node.textContent),
  ticks: Object.fromEntries(all("text").map((one) => [one.textContent, one.x.baseVal[0].value])),
  paths: Object.fromEntries(
    all(".series path").map((one) => [one.classList[0], one.getAttribute("d")])),
  bars: all("rect").map((node) => [node.classList[0], ...box(node)]),
};
const output = document.body.appendChild(document.createElement("output"));
output.textContent = JSON.stringify(seen);
</script>"""


def output_of(tool, *arguments, text=""):
    command = [BIN / tool, *arguments, "--format", "html"]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False).stdout


def seen_in(page):
    return probed(page.replace("Content-Security-Policy", "none") + PROBE)


class PageTest(unittest.TestCase):
    def test_a_page_loads_nothing(self):
        page = output_of("qe-run", "--lang", "promql", text=SCRIPT)
        self.assertIn("default-src 'none'", page)
        self.assertNotRegex(page, r"https?:|<link|<script|<img")

    def test_of_many_series_the_largest_are_drawn(self):
        lines = "".join(f'  x{{i="{i}"}} {i}x2\n' for i in range(300))
        page = output_of("qe-run", "--lang", "promql", "--step", "1m", text=f"load 1m\n{lines}\nx")
        self.assertEqual(page.count('<g class="series'), 200)
        self.assertIn("Only 200 of the 300 series", page)
        self.assertIn('<g class="series c0"><title>x{i=&quot;299&quot;}', page)

    @unittest.skipUnless(shutil.which("chromium"), "needs chromium")
    def test_a_query_is_drawn_with_its_gaps_and_its_labels_stay_text(self):
        seen = seen_in(output_of("qe-run", "--lang", "promql", text=SCRIPT))
        self.assertEqual(seen["images"], 0)
        self.assertEqual(seen["names"][0], f'x{{name="{HOSTILE}"}}')
        self.assertEqual(
            [seen["paths"][kind].count("M") for kind in ("line", "dots", "infinite")], [2, 1, 1]
        )
        self.assertTrue(seen["paths"]["dots"].startswith(f"M{seen['ticks']['00:03']:.0f} 192"))
        (_, ten_starts, _, ten, _), (_, one_starts, _, one, _) = seen["bars"]
        self.assertAlmostEqual(ten / one, 10, places=1)
        self.assertAlmostEqual(one_starts + one, ten_starts, places=1)

    @unittest.skipUnless(shutil.which("chromium"), "needs chromium")
    def test_a_backtest_has_bars_at_the_times_of_its_firings(self):
        def rules(wait):
            rule = {"alert": HOSTILE, "expr": "x > 0", "for": wait, "labels": {"a": HOSTILE}}
            return json.dumps({"groups": [{"name": "g", "rules": [rule]}]})

        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "series").write_text("load 1m\n  x 0 1x3 0 0 0\n")
        (folder / "old.yml").write_text(rules("0"))
        flags = ["--series", folder / "series", "--against", folder / "old.yml"]
        seen = seen_in(output_of("qe-rules", "backtest", *flags, "-", text=rules("2m")))
        self.assertEqual(seen["images"], 0)
        self.assertEqual(seen["names"], [f'{{a="{HOSTILE}"}} 1 moved'])
        at = [seen["ticks"][f"00:0{minute}"] for minute in range(8)]
        self.assertEqual(
            [(kind, x, x + width) for kind, x, _, width, _ in seen["bars"]],
            [("pending", at[1], at[3]), ("firing", at[3], at[5]), ("old", at[1], at[5])],
        )


if __name__ == "__main__":
    unittest.main()
