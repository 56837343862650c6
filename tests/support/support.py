"""What the Python tests share: the build's paths, the command, and made-up run files."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["TEST_BUILD"])
COMMAND = os.environ["TEST_COMMAND"]


def clean_environment(**variables):
    """This process's environment without its SUNTIMER_ variables, plus the given ones."""
    kept = {key: text for key, text in os.environ.items() if not key.startswith("SUNTIMER_")}
    return {**kept, **{key: str(value) for key, value in variables.items()}}


def node(name, calls, seconds, *children, **members):
    """A node of a call tree."""
    return {"name": name, "calls": calls, "seconds": seconds, "children": list(children), **members}


def run_data(seconds, *children, **members):
    """A run of one thread with these nodes below the root. `members` replace top-level ones."""
    tree = node("run", 1, seconds, *children)
    return {"format": "suntimer-run", "version": 1, "wall_seconds": seconds,
            "locations": [{"rank": 0, "thread": 0, "tree": tree}], **members}


def leaves(data, path=()):
    """Each scalar in JSON data, with the keys that lead to it."""
    if not isinstance(data, (dict, list)):
        yield path, data
        return
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield from leaves(value, (*path, key))


class Case(unittest.TestCase):
    """A test with a folder of its own, `self.folder`, whose name holds a space."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="suntimer test ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def execute(self, *argv, status=0, **variables):
        """Runs a program in the folder, checks its exit status unless that is None, and returns
        the CompletedProcess with text streams."""
        done = subprocess.run([str(word) for word in argv], cwd=self.folder, capture_output=True,
                              encoding="utf-8", env=clean_environment(**variables), timeout=300,
                              stdin=subprocess.DEVNULL)
        if status is not None:
            self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def suntimer(self, *arguments, status=0, **variables):
        """Runs the command, as `execute` does."""
        return self.execute(COMMAND, *arguments, status=status, **variables)

    def assertRefused(self, arguments, *words):
        """The command exits with 2 and one line on stderr that holds all the words."""
        message = self.suntimer(*arguments, status=2).stderr
        self.assertEqual(message.count("\n"), 1, message)
        for word in words:
            self.assertIn(word, message)

    def save(self, name, data):
        """Writes JSON into the folder, making subfolders, and returns the path."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(data), encoding="utf-8")
        return path

    def load(self, name):
        """Reads JSON from the folder."""
        return json.loads((self.folder / name).read_text(encoding="utf-8"))
