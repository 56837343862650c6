"""Run files: a stored one opens whole, re-saved ones read the same, and bad ones are refused."""

import copy
import json
import math

from runs import STORED
from support import Case, leaves, node, run_data


def changed(data, path, value):
    """A copy with one member replaced, or removed for None."""
    data = parent = copy.deepcopy(data)
    for key in path[:-1]:
        parent = parent[key]
    if value is None:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return data


def chain(depth):
    tree = node("leaf", 1, 1)
    for _ in range(depth - 1):
        tree = node("level", 1, 1, tree)
    return run_data(1, tree)


class Reader(Case):
    stored = json.loads(STORED.read_text(encoding="utf-8"))

    def refuses(self, content, *words):
        content = content if isinstance(content, bytes) else json.dumps(content).encode()
        (self.folder / "my run.json").write_bytes(content)
        self.assertRefused(["report", "my run.json"], "my run.json", *words)

    def test_the_stored_version_1_opens_whole(self):
        """It is rank 1's file of a real run with two threads. It must never be made anew."""
        self.suntimer("report", STORED, "-o", "again.json")
        again = dict(leaves(self.load("again.json")))
        for path, value in leaves(self.stored):
            if path == ("overhead_seconds",):  # an estimate, which a later release may improve
                self.assertGreater(again[path], 0)
            elif path == ("warnings", "solver failures: CVode returned -3"):
                self.assertEqual(again["failures", 0, "count"], value)
            elif isinstance(value, float):
                self.assertTrue(math.isclose(again[path], value, rel_tol=1e-12), path)
            else:
                self.assertEqual(again[path], value, path)

    def test_the_stored_version_1_fills_every_member(self):
        kinds, filled = set(), set()
        for path, value in leaves(self.stored):
            kind = tuple(key for key in path if isinstance(key, str) and key != "children")
            if "counters" not in kind:
                kinds.add(kind)
                filled.add(kind if value else ())
        self.assertEqual(kinds - filled, set())
        self.assertEqual({kind[0] for kind in kinds}, set(self.stored))

    def test_resaved_files_read_the_same(self):
        text = STORED.read_text(encoding="utf-8")
        as_reals = json.loads(text, parse_int=float)
        later = {**self.stored, "new": [{"a": None}], "meta": {**self.stored["meta"], "new": [1]}}
        forms = {"bom": "\ufeff" + text, "crlf": text.replace("\n", "\r\n"),
                 "sorted": json.dumps(self.stored, sort_keys=True, indent="\t"),
                 "reals": json.dumps(as_reals).replace(".0,", "e0,"), "later": json.dumps(later)}

        def outputs(path):
            self.suntimer("report", path, "-o", "out.txt", "-o", "out.csv")
            return [(self.folder / name).read_bytes() for name in ("out.txt", "out.csv")]

        expected = outputs(STORED)
        for name, form in forms.items():
            with self.subTest(name):
                (self.folder / "run.json").write_bytes(form.encode())
                self.assertEqual(outputs("run.json"), expected)

    def test_the_least_file_with_totals_and_a_bare_root(self):
        solver = {"package": "CVODE", "linear_solver": "spgmr", "counters": {"steps": 492},
                  "rejected": {"error_test": {"attempts": 32, "seconds": 0.02}},
                  "timeline": [{"t_begin": 0, "t_end": 100, "steps": 40, "seconds": 0.1}],
                  "limiting_components": [{"index": 17, "count": 30}]}
        timers = {"FEVAL": {"calls": 637, "seconds": 0.5, "self_seconds": 0.5}}
        path = self.save("run.json", run_data(1.5, timers=timers, solvers=[solver]))
        self.assertRegex(self.suntimer("report", path).stdout, r"FEVAL.* 637 ")
        self.suntimer("report", path, "-o", "again.json")
        self.assertEqual(self.load("again.json")["timers"], timers)

    def test_what_is_no_run_file(self):
        text = STORED.read_bytes()
        self.refuses(b"", "empty")
        self.refuses(b"Integrator timings\n", "bad JSON", "line 1")
        self.refuses(text[:text.index(b'"locations"')], "breaks off")
        self.refuses(text + text, "bad JSON")
        self.refuses(text.decode().encode("utf-16"), "UTF-16")
        self.refuses(b'{"format": "caf\xe9"}', "UTF-8")
        self.refuses(b'{"version": 1, "version": 1}', "duplicate")
        self.refuses({"format": "\0"}, "NUL character")
        self.refuses([1], "not a run file")
        self.refuses({"results": []}, "not a run file")
        self.refuses({**self.stored, "version": 2, "locations": 0}, "version 2", "newer")
        self.assertRefused(["report", "absent.json"], "absent.json", "No such file")
        self.assertRefused(["report", "."], "directory")

    def test_members_that_break_a_promise(self):
        root, solver = ("locations", 0, "tree"), ("solvers", 0)
        for path, value, word in [
                (("version",), "1", "version"), (("wall_seconds",), None, "missing"),
                (("wall_seconds",), -1, "wall_seconds"), (("executions",), 0, "executions"),
                (("locations",), None, "missing"), (("locations",), {}, "array"),
                (("labels", "x"), 1, "string"), (("values", "x"), "much", "number"),
                (("locations", 1), self.stored["locations"][0], "twice"),
                (("locations", 0, "rank"), -1, "locations[0]"), (root, 3, "object"),
                (("locations", 0, "counters"), [{"solver": 99}], "solver"),
                ((*root, "seconds"), 0, "children"), ((*root, "calls"), 1.5, "whole"),
                ((*root, "calls"), 4e18, "limit"), ((*root, "children", 0, "solver"), 99, "index"),
                ((*root, "children", 0, "name"), None, "name"),
                (("solvers", 1), self.stored["solvers"][0], "repeat"),
                ((*solver, "timeline", 1, "t_begin"), -5, "overlap"),
                ((*solver, "timeline", 0, "t_end"), "inf", "finite"),
                ((*solver, "timeline"), [{}] * 65, "limit is 64"),
                ((*solver, "counters", "steps"), "nan", "steps"),
                (("topologies", 0, "places", 0, "coords", 0), 9, "coords"),
                (("topologies", 0, "sizes", 0), 0, "sizes"),
                (("topologies", 0, "places"), self.stored["topologies"][0]["places"] * 2, "twice"),
                (("locations", 0, "counters"), [{"solver": 0}] * 2, "twice"),
                (("topologies", 0, "periodic"), [], "dimension")]:
            with self.subTest(path=path, word=word):
                self.refuses(changed(self.stored, path, value), "broken", word)

    def test_limits(self):
        self.suntimer("report", self.save("deep.json", chain(256)))
        self.refuses(chain(257), "256")
        self.refuses(b"[" * 100000, "depth")
        with open(self.folder / "huge.json", "wb") as huge:
            huge.truncate((128 << 20) + 1)
        self.assertRefused(["report", "huge.json"], "huge.json", "128 MiB")
