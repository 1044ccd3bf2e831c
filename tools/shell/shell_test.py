"""Types at qe-run through a pseudo-terminal."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import tempfile
import termios
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
UP, LEFT, CTRL_A, CTRL_C, CTRL_D = "\x1b[A", "\x1b[D", "\x01", "\x03", "\x04"
ENDLESS = "SELECT COUNT(*) FROM generate_series(1, 1000000000000) WHERE value % 7 = 9 - value % 2;"


class Terminal:
    def __init__(self, history, *arguments):
        self.keys, screen = pty.openpty()
        fcntl.ioctl(screen, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 100, 0, 0))
        self.process = subprocess.Popen(
            ["setsid", "--ctty", ROOT / "build/bin/qe-run", *arguments],
            stdin=screen,
            stdout=screen,
            stderr=screen,
            cwd=ROOT,
            env={"PATH": os.environ["PATH"], "TERM": "xterm", "QE_HISTORY": history},
        )
        os.close(screen)
        self.unread = b""
        self.prompt()

    def until(self, text):
        """Returns what was shown up to and including the text."""
        while text.encode() not in self.unread:
            if not select.select([self.keys], [], [], 60)[0]:
                raise AssertionError(f"expected {text!r} after {self.unread!r}")
            self.unread += os.read(self.keys, 65536).replace(b"\r", b"")
        shown, _, self.unread = self.unread.partition(text.encode())
        return shown.decode() + text

    def prompt(self, text="qe> "):
        shown = self.until(text)
        # The editor takes the terminal over just after it has shown the prompt.
        while termios.tcgetattr(self.keys)[3] & termios.ICANON:
            select.select([], [], [], 0.001)
        return shown

    def wait_for_read(self):
        """A signal interrupts the editor only in a read, which starts just after it has echoed."""
        while Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(") ")[2][0] != "S":
            select.select([], [], [], 0.001)

    def type(self, keys):
        os.write(self.keys, keys.encode())

    def ask(self, keys, end=" row"):
        self.type(keys + "\n")
        return self.until(end) + self.prompt()

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.keys)


class ShellTest(unittest.TestCase):
    def setUp(self):
        self.history = self.enterContext(tempfile.TemporaryDirectory()) + "/history"
        self.shell = self.open()

    def open(self):
        shell = Terminal(self.history, "--table", "sales=goldens/data/sales.csv")
        self.addCleanup(shell.close)
        return shell

    def test_a_line_can_be_edited(self):
        self.assertIn("\n42\n", self.shell.ask(f"6 * 7 AS ;{LEFT}n{CTRL_A}SELECT "))

    def test_a_statement_of_several_lines_is_recalled_whole_in_the_next_shell(self):
        self.shell.type("SELECT 6 -- six\n")
        self.shell.prompt("... ")
        self.assertIn("\n42\n", self.shell.ask("* 7 AS n;"))
        self.shell.type(CTRL_D)
        self.assertEqual(self.shell.process.wait(), 0)
        self.assertIn("\n42\n", self.open().ask(UP))

    def test_tables_columns_and_paths_complete(self):
        self.assertIn("\neast\n", self.shell.ask("SEL\t reg\t FROM sal\t WHERE sales.i\t = 1;"))
        self.assertIn("\n8\n", self.shell.ask("SELECT COUNT(*) AS n FROM 'gold\tdata/sales.c\t;"))

    def test_metrics_labels_and_functions_complete(self):
        shell = Terminal(self.history, "--lang", "promql", "--series", "goldens/data/requests.om")
        self.addCleanup(shell.close)
        shown = shell.ask('count by (jo\t) (count_ov\treq\t{jo\t="w\t}[1h]));')
        self.assertRegex(shown, r'\n\{job="web"\} \| \S+ \| 1\n')

    def test_a_completed_name_is_quoted_and_rivals_are_listed(self):
        self.shell.ask('CREATE TABLE t AS SELECT 7 AS "größe in m", 1 AS xa, 2 AS xb;', "\n")
        self.assertIn("\n         7\n", self.shell.ask("SELECT grö\t FROM t;"))
        self.shell.type("SELECT x\t")
        self.shell.until("xa  xb")

    def test_wide_characters_align_and_control_characters_are_escaped(self):
        shown = self.shell.ask("FROM (VALUES ('日本語', 1), (chr(27) || 'c', 2)) AS v (s, n);")
        self.assertIn("s      | n\n-------+--\n日本語 | 1\n\\x1bc  | 2\n", shown)

    def test_a_long_result_is_shortened_with_a_note(self):
        query = "SELECT value, repeat('語', 200) AS s FROM generate_series(1, 1000);"
        shown = self.shell.ask(query)
        self.assertIn("(1000 rows, 40 shown; long text is cut)", shown)
        rows = re.findall(r"^ *(\d+) \| 語{45}…$", shown, re.MULTILINE)
        self.assertEqual(rows, [str(row) for row in [*range(1, 21), *range(981, 1001)]])
        self.shell.ask(".shorten off", "\n")
        self.assertEqual(self.shell.ask(query).count("語" * 200), 1000)

    def test_ctrl_c_cancels_long_work_and_keeps_the_shell(self):
        self.shell.ask("CREATE TABLE t AS SELECT 42 AS n;", "\n")
        self.shell.type(f"{ENDLESS} DROP TABLE t;\n")
        self.shell.until("working: ")
        self.shell.type(CTRL_C)
        self.assertIn("cancelled", self.shell.prompt())
        self.assertIn("\n42\n", self.shell.ask("FROM t;"))

    def test_ctrl_c_at_the_prompt_drops_the_statement(self):
        self.shell.type("SELECT 'unclosed\n")
        self.shell.prompt("... ")
        self.shell.type("more")
        self.shell.until("more")
        self.shell.wait_for_read()
        self.shell.type(CTRL_C)
        self.shell.prompt()
        self.assertIn("\n42\n", self.shell.ask("SELECT 42 AS n;"))

    def test_commands(self):
        self.assertIn(".shorten on|off", self.shell.ask(".help", "Leave"))
        self.assertIn("usage: .format table|csv", self.shell.ask(".format xml", "usage"))
        self.shell.ask(".format csv", "\n")
        self.assertIn("a,b\n1,2\n", self.shell.ask("SELECT 1 AS a, 2 AS b;", "1,2"))
        self.shell.type(".quit\n")
        self.assertEqual(self.shell.process.wait(), 0)

    def test_the_vertical_view_has_a_line_for_each_column(self):
        self.shell.ask(".format vertical", "\n")
        shown = self.shell.ask("SELECT 1 AS a, NULL AS long;", "(1 row)")
        self.assertIn("-[ row 1 ]-\na    | 1\nlong | NULL\n", shown)

    def test_a_change_shows_its_number_of_rows(self):
        self.assertIn("(3 rows inserted)", self.shell.ask("CREATE TABLE t AS FROM range(3);"))
        self.assertIn("(1 row updated)", self.shell.ask("UPDATE t SET value = 7 WHERE value = 1;"))
        self.assertIn("(0 rows deleted)", self.shell.ask("DELETE FROM t WHERE value = 1;"))

    def test_read_runs_a_file_up_to_its_first_error(self):
        script = Path(self.history).with_name("a script.sql")
        script.write_text("CREATE TABLE t AS SELECT 42 AS n;\nFROM nothing;\nDROP TABLE t;\n")
        self.assertIn("script.sql:2:6: bind error", self.shell.ask(f".read '{script}'", "error"))
        self.assertIn("\n42\n", self.shell.ask("FROM t;"))
        self.assertIn("input error", self.shell.ask(".read no-such-file", "error"))

    def test_output_goes_to_a_file_unshortened_and_comes_back(self):
        file = Path(self.history).with_name("out.txt")
        self.shell.ask(f".output {file}", "\n")
        self.shell.ask("FROM range(100);", "\n")
        self.shell.ask(".output", "\n")
        self.assertIn("\n42\n", self.shell.ask("SELECT 42 AS n;"))
        self.assertIn("   50\n", file.read_text())
        self.assertNotIn("n\n", file.read_text())

    def test_a_file_that_cannot_be_written_keeps_the_shell(self):
        self.shell.ask(f".output {self.history}/x/y", "cannot write")
        self.shell.ask(".output /dev/full", "\n")
        self.assertIn("No space left", self.shell.ask("SELECT 1;", "cannot write"))
        self.assertIn("\n42\n", self.shell.ask("SELECT 42 AS n;"))

    def test_leaving_warns_once_of_changed_tables(self):
        self.shell.ask("DELETE FROM sales WHERE id = 1;")
        self.shell.type(CTRL_D)
        self.assertIn("loses the changes to: sales\n", self.shell.prompt())
        self.shell.ask("SELECT 1;")
        self.shell.ask(".quit", "loses")
        self.shell.type(CTRL_D)
        self.assertEqual(self.shell.process.wait(), 0)

    def test_a_copied_table_needs_no_warning(self):
        self.shell.ask("DELETE FROM sales WHERE id = 1;")
        self.assertIn("(7 rows copied)", self.shell.ask(f"COPY sales TO '{self.history}.csv';"))
        self.shell.type(".quit\n")
        self.assertEqual(self.shell.process.wait(), 0)
