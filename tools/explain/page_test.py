"""Opens qe-explain's page in headless Chromium, clicks through it, and reads what it shows."""

import html
import json
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

EXPLAIN = Path(__file__).resolve().parents[2] / "build" / "bin" / "qe-explain"
HOSTILE = "</script><img src=x onerror=document.title=1><!-- REPORTS &amp;"
TABLES = "CREATE TABLE t (a BIGINT, s VARCHAR); INSERT INTO t VALUES (1, 'x'), (2, 'y'), (2, 'z');"
QUERY = f"SELECT x.a FROM t x JOIN t y ON x.a = y.a WHERE y.s <> '{HOSTILE}';"

# Runs after the page's own script, and leaves its findings where --dump-dom shows them.
PROBE = """<script>
const first = document.querySelector("section");
const texts = (selector) => [...first.querySelectorAll(selector)].map((node) => node.textContent);
const [back, next] = first.querySelectorAll("button");
const seen = {title: document.title, images: document.images.length, diffs: [texts(".diff div")]};
seen.sections = document.querySelectorAll("section").length;
seen.query = texts(".query")[0];
seen.root = texts("table:first-of-type tbody tr:first-child td").slice(0, 4);
seen.cards = [...first.querySelectorAll(".card")].map((card) => ({
  title: card.title, rows: card.querySelector(".rows").textContent,
  time: card.querySelector(".time").textContent, place: [card.offsetLeft, card.offsetTop],
}));
seen.edges = first.querySelectorAll(".graph path").length;
seen.winners = texts(".winner").length;
seen.rejected = texts(".rejected").length;
seen.backDisabled = back.disabled;
while (!next.disabled) { next.click(); seen.diffs.push(texts(".diff div")); }
const link = first.querySelector("a[href$=steps]");
link.click();
seen.link = [link.textContent, first.querySelector("select").selectedOptions[0].text];
document.body.append(Object.assign(document.createElement("output"), {
  textContent: JSON.stringify(seen),
}));
</script>"""


def explain(form, script):
    command = [EXPLAIN, "--analyze", "--timing", "--format", form, "-c", script]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def probed(page):
    """Opens the page, and returns the JSON that its probe leaves in an <output>."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder) / "page.html"
        path.write_text(page)
        flags = ["--headless", "--no-sandbox", "--disable-gpu", f"--user-data-dir={folder}"]
        offline = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
        command = ["chromium", *flags, *offline, "--dump-dom", path.as_uri()]
        dom = subprocess.run(command, capture_output=True, text=True, check=True, timeout=180)
    return json.loads(html.unescape(re.search("<output>(.*)</output>", dom.stdout)[1]))


@unittest.skipUnless(shutil.which("chromium"), "needs chromium")
class PageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.report = json.loads(explain("json", TABLES + QUERY))
        cls.page = explain("html", TABLES + QUERY + "SELECT 1;")
        cls.seen = probed(cls.page + PROBE)

    def test_query_text_stays_text(self):
        self.assertEqual(self.seen["query"], QUERY)
        self.assertEqual((self.seen["title"], self.seen["images"]), ("qe-explain", 0))

    def test_it_is_one_file_for_all_queries(self):
        self.assertEqual(self.seen["sections"], 2)
        self.assertNotRegex(self.page, r"https?:|<link|<script[^>]* src")

    def test_the_plan_has_actual_rows(self):
        self.assertEqual(self.seen["root"][0], "Project[x.a=col(x.a)]")
        self.assertEqual(self.seen["root"][2], "5")

    def test_the_graph_has_a_card_of_its_own_for_each_operator(self):
        def walk(node):
            yield node
            for child in node["inputs"]:
                yield from walk(child)

        operators, cards = list(walk(self.report["chosen_plan"])), self.seen["cards"]
        self.assertEqual([card["title"] for card in cards], [op["operator"] for op in operators])
        self.assertEqual(len({tuple(card["place"]) for card in cards}), len(operators))
        self.assertEqual(self.seen["edges"], len(operators) - 1)
        for card, operator in zip(cards, operators, strict=True):
            self.assertRegex(card["rows"], f"^{operator['actual_rows']} rows")
            self.assertRegex(card["time"], r"^[\d.]+ ms$")

    def test_each_group_has_one_winner(self):
        groups = self.report["memo"]["groups"]
        losers = sum(len(group["expressions"]) - 1 for group in groups)
        self.assertGreater(losers, 0)
        self.assertEqual((self.seen["winners"], self.seen["rejected"]), (len(groups), losers))

    def test_next_steps_through_every_application(self):
        self.assertTrue(self.seen["backDisabled"])
        self.assertEqual(self.seen["diffs"], [one["diff"] for one in self.report["applications"]])

    def test_an_expression_links_to_its_application(self):
        link, shown = self.seen["link"]
        self.assertTrue(shown.startswith(link), self.seen["link"])
