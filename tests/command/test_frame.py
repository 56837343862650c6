"""Help, version and bad usage."""

import re
import subprocess

from runs import STORED
from support import COMMAND, SOURCE, Case

VERBS = ["run", "attach", "report", "compare", "sweep", "tune", "merge", "listing", "trace"]


class Frame(Case):
    def test_help_lists_every_verb(self):
        self.assertEqual(re.findall(r"^  (\w+)  ", self.suntimer("--help").stdout, re.M), VERBS)

    def test_every_verb_has_help_with_an_example(self):
        for verb in VERBS:
            usage, example = self.suntimer(verb, "--help").stdout.split("Example")
            self.assertTrue(usage.startswith(f"Usage: suntimer {verb} "), usage)
            self.assertIn(f"suntimer {verb}", example)
            self.assertTrue(self.suntimer("help", verb).stdout.startswith(usage))

    def test_version(self):
        version = re.search(r'"(.*)"', (SOURCE / "timer/version.h").read_text()).group(1)
        self.assertEqual(self.suntimer("--version").stdout, f"suntimer {version}\n")

    def test_bad_usage(self):
        self.assertIn("Usage", self.suntimer(status=2).stderr)
        self.assertRefused(["reprot"], "reprot", "--help")
        self.assertRefused(["report", "--colour", STORED], "--colour")
        self.assertRefused(["report", "-x", STORED], "-x")
        self.assertRefused(["report", STORED, "-o"], "-o needs a value")
        self.assertRefused(["report"], "run file")
        self.assertRefused(["report", STORED, STORED], "merge")

    def test_a_command_that_cannot_start_gets_a_hint(self):
        (self.folder / "my-model").touch(mode=0o755)
        for program, hint in [("my-model", "write ./my-model"), ("N=/a b", "'env N=/a b'"),
                              ("./my-model --n=1", "separate words"), ("./n=1", "directory\n")]:
            for verb in (["run"], ["sweep", "-o", "runs"]):
                self.assertIn(hint, self.suntimer(*verb, "--", program, status=2).stderr)

    def test_messages_keep_to_one_line(self):
        self.assertRefused(["report", "a\nb\x1b[2J"], r"a\x0Ab\x1B[2J")

    def test_a_full_standard_output_is_an_error(self):
        with open("/dev/full", "w") as full:
            done = subprocess.run([COMMAND, "report", STORED], stdout=full, stderr=subprocess.PIPE)
        self.assertEqual(done.returncode, 2)
        self.assertIn(b"standard output", done.stderr)
