"""Runs git bisect with ci/bisect-step in a toy repository, whose ci/build wraps the real tools."""

import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# A commit's file `options` holds what its optimizer is given.
FAKE_BUILD = f"""#!/bin/sh
options=$(git show "$2:options") bin=$PWD/build/$2
[ "$options" != broken ] || exit 1
mkdir -p "$bin"
for tool in parse bind plan explain run; do
  case $tool in parse | bind) added= ;; *) added=$options ;; esac
  printf '#!/bin/sh\\nexec "%s" %s "$@"\\n' \\
    {shlex.quote(str(ROOT))}/build/bin/qe-$tool "$added" >"$bin/qe-$tool"
  chmod +x "$bin/qe-$tool"
done
echo "$bin"
"""


class BisectStepTest(unittest.TestCase):
    def git(self, *arguments):
        settings = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        command = ["git", *settings, "-c", "commit.gpgsign=false", *arguments]
        done = subprocess.run(command, cwd=self.repo, capture_output=True, text=True, check=False)
        return done.stdout + done.stderr

    def setUp(self):
        self.repo = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.repo)
        (self.repo / "ci").mkdir()
        shutil.copy(ROOT / "ci/bisect-step", self.repo / "ci")
        (self.repo / "ci/build").write_text(FAKE_BUILD)
        (self.repo / "ci/build").chmod(0o755)
        (self.repo / "tools").symlink_to(ROOT / "tools")
        (self.repo / "q.sql").write_text("SELECT 1 + 1")
        self.git("init")
        changed = "--disable-rule ConstantFoldRule"
        history = {"first": "", "broken": "broken", "broken too": "broken", "mended": ""}
        for subject, options in {**history, "planted": changed, "last": changed}.items():
            (self.repo / "options").write_text(options)
            self.git("add", "options")
            self.git("commit", "--allow-empty", "-m", subject)

    def test_finds_the_change_and_skips_what_does_not_build(self):
        for mode in (["--no-checkout"], []):
            with self.subTest(mode):
                self.git("bisect", "start", *mode, "HEAD", "HEAD~5")
                self.git("bisect", "run", "ci/bisect-step", "q.sql")
                log = self.git("bisect", "log")
                self.git("bisect", "reset")
                self.assertRegex(log, r"# skip: \S+ broken")
                self.assertRegex(log, r"# first .?bad.? commit: \S+ planted")

    def test_bad_arguments_blame_no_commit(self):
        self.git("bisect", "start", "--no-checkout", "HEAD", "HEAD~2")
        said = self.git("bisect", "run", "ci/bisect-step", "missing.sql")
        self.assertIn("cannot use these arguments", said)
        self.assertNotRegex(self.git("bisect", "log"), r"git bisect (good|bad|skip)")
