"""Installs qe outside the checkout, and uses it from there."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
TOUR = """\
Project[COUNT(*)=col(COUNT(*))]
  Aggregate[keys=[], aggregates=[COUNT(*)=COUNT(*)]]
    Scan[sales, columns=[]] reads=[]
region,total
east!,30
west!,20
<script>:1:15: input error: this session may not read 'secrets.csv'
SELECT * FROM 'secrets.csv'
              ^~~~~~~~~~~~~
"""
# A block of commands in a guide, and the block with their output if one comes right after it.
STEP = re.compile(r"^```sh\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", re.MULTILINE | re.DOTALL)


class InstallTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        # Installed in one place and moved to another, so that no path can be built in.
        cls.run_there("cmake", "--install", BUILD, "--prefix", "first")
        cls.prefix = (cls.folder / "first").rename(cls.folder / "moved here")
        shutil.copytree(ROOT / "examples", cls.folder / "examples")

    @classmethod
    def run_there(cls, *command):
        done = subprocess.run(command, cwd=cls.folder, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            raise AssertionError(f"{command} failed:\n{done.stdout}{done.stderr}")
        return done.stdout

    def test_every_tool_has_a_version_and_help_with_examples(self):
        names = sorted(tool.name for tool in (BUILD / "bin").iterdir())
        self.assertEqual(sorted(tool.name for tool in (self.prefix / "bin").iterdir()), names)
        for name in names:
            with self.subTest(name):
                tool = self.prefix / "bin" / name
                self.assertRegex(self.run_there(tool, "--version"), rf"^{name} \d+\.\d+\.\d+\n$")
                self.assertRegex(self.run_there(tool, "--help"), rf"Examples:\n +.*{name}")

    def test_the_tools_run(self):
        tools = self.prefix / "bin"
        (self.folder / "t.csv").write_text("a\n40\n2\n")
        (self.folder / "q.sql").write_text("SELECT SUM(a) AS n FROM 't.csv';")
        (self.folder / "q.plan").write_text(self.run_there(tools / "qe-plan", "q.sql"))
        answer = self.run_there(tools / "qe-run", "--from=plan", "--format=csv", "q.plan")
        self.assertEqual(answer, "n\n42\n")
        alerts = next(self.prefix.rglob("rules_test.yml"))
        self.assertIn("1 passed", self.run_there(tools / "qe-rules", "test", alerts))
        self.assertIn("mismatches=0", self.run_there(tools / "qe-fuzz", "--seeds", "0..1"))
        self.assertIn(
            "queries=1 failing=0", self.run_there(tools / "qe-diff", tools, tools, "q.sql")
        )

    def test_the_guide_to_testing_your_own_sql_can_be_followed(self):
        project = self.folder / "my project"
        project.mkdir()
        path = os.pathsep.join([str(self.prefix / "bin"), os.defpath])

        def follow(commands):
            return subprocess.run(
                ["bash", "-ec", commands],
                cwd=project,
                env={**os.environ, "PATH": path},
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                check=False,
            )

        guide = (ROOT / "docs" / "guides" / "your-own-sql.md").read_text()
        for commands, output in STEP.findall(guide):
            done = follow(commands)
            stated = re.search(r"# Exits with (\d)\.$", commands)
            self.assertEqual(
                done.returncode, int(stated[1]) if stated else 0, commands + done.stdout
            )
            if output:
                self.assertEqual(done.stdout, output)

        report = ElementTree.parse(project / "report.xml").getroot()
        self.assertEqual((report.get("tests"), report.get("failures")), ("2", "0"))
        self.assertEqual(
            sorted(str(file.relative_to(project)) for file in project.rglob("*") if file.is_file()),
            [
                "before/large.sql",
                "check.sh",
                "data/orders.csv",
                "data/schema.sql",
                "queries/large.sql",
                "queries/top.sql",
                "report.xml",
            ],
        )
        # The project's CI script must catch each of the guide's mistakes.
        for name, right, wrong, status in [
            ("data/orders.csv", "eve,90", "eve,91", 1),
            ("queries/large.sql", "AND 99", "AND 100", 3),
            ("queries/top.sql", "DESC, id", "DESC", 3),
        ]:
            text = (project / name).read_text()
            (project / name).write_text(text.replace(right, wrong))
            self.assertEqual(follow("./check.sh").returncode, status, name)
            (project / name).write_text(text)

    def test_the_helpers_of_goldens_come_along(self):
        golden = self.folder / "helpers.sql"
        golden.write_text(
            "-- RUN: %engines qe-run --format csv %s | %check\n-- RUN: %fired %s\n"
            "-- NOT-FIRED: JoinCommuteRule\nSELECT 42 AS n;\n"
        )
        said = self.run_there(self.prefix / "bin" / "qe-test", "--update", golden)
        self.assertIn("1 passed, 0 failed", said)
        self.assertIn("CHECK-NEXT:42", golden.read_text())

    @unittest.skipUnless((BUILD / "lib" / "qe").is_dir(), "needs the Parquet module")
    def test_parquet_comes_along(self):
        script = "COPY (SELECT 42 AS n) TO 't.parquet'; FROM 't.parquet'"
        answer = self.run_there(self.prefix / "bin" / "qe-run", "--format=csv", "-c", script)
        self.assertEqual(answer, "n\n42\n")

    def test_an_example_builds_against_the_package(self):
        self.run_there(
            "cmake", "-GNinja", "examples", "-Bfound", f"-DCMAKE_PREFIX_PATH={self.prefix}"
        )
        self.run_there("ninja", "-C", "found")
        self.assertEqual(self.run_there(self.folder / "found" / "tour"), TOUR)

    def test_an_example_compiles_against_a_fetched_copy(self):
        listed = self.run_there("git", "-C", ROOT, "ls-files", "-zco", "--exclude-standard")
        for name in filter(lambda name: (ROOT / name).is_file(), listed.split("\0")):
            os.makedirs((self.folder / "remote" / name).parent, exist_ok=True)
            shutil.copy(ROOT / name, self.folder / "remote" / name)
        git = ["git", "-C", "remote", "-c", "user.name=test", "-c", "user.email=test@localhost"]
        for command in ["init"], ["add", "."], ["commit", "-m", "Copy"]:
            self.run_there(*git, *command)
        url = (self.folder / "remote").as_uri()
        self.run_there("cmake", "-GNinja", "examples", "-Bfetched", f"-DQE_GIT_URL={url}")
        # Linking it would take a second build of the whole library.
        self.run_there("ninja", "-C", "fetched", "CMakeFiles/tour.dir/tour.cc.o")
        commands = self.run_there("ninja", "-C", "fetched", "-t", "commands")
        self.assertRegex(commands, r"-o tour .*libqe_session\.a")
        self.assertNotIn("qe-run", commands)

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "needs Debian's tools")
    def test_the_deb_holds_working_tools_and_names_their_libraries(self):
        config = BUILD / "CPackConfig.cmake"
        self.run_there("cpack", "--config", config, "-B", self.folder / "deb")
        [package] = (self.folder / "deb").glob("qe_*.deb")
        self.assertIn("libsimdjson", self.run_there("dpkg-deb", "--field", package, "Depends"))
        self.assertIn("llvm-19-tools", self.run_there("dpkg-deb", "--field", package, "Recommends"))
        self.run_there("dpkg-deb", "--extract", package, "unpacked")
        answer = self.run_there("unpacked/usr/bin/qe-run", "--format=csv", "-c", "SELECT 42 AS n")
        self.assertEqual(answer, "n\n42\n")
