"""What `suntimer report -o FILE.cubex` writes, read back by the tests' own reader."""

import random
import re

from cubex import NO_MINIMUM, Cube
from support import SOURCE, Case, node, run_data

CLASSIC = {"feval": {},
           "ls_setup": {"jacobian_generation": {"feval_jacobian_generation": {}},
                        "jacobian_factorization": {}, "pre_setup": {"feval_pre_setup": {}}},
           "ls_solve": {"atimes": {"feval_ls_solve": {}}, "pre_solve": {}}}
BUILTINS = re.findall(r"^  X\((\w+),", (SOURCE / "timer/profile/builtin.h").read_text(), re.M)
PHASES = {"NONLINEAR_SOLVE", "ADJOINT_REPLAY", "ADJOINT_BACKWARD", "INITIAL_CONDITIONS",
          "INNER_STEPPER", "PATTERN_DETECTION"}
CONFIGURATION = "[configuration]"


def random_node(randomness, name, children):
    calls = randomness.randrange(1, 2**40)
    seconds = randomness.random() * randomness.randrange(2) + sum(c["seconds"] for c in children)
    return node(name, calls, seconds, *children, min_seconds=randomness.random(),
                max_seconds=1 + randomness.random())


def any_tree(randomness, names, depth, name="run"):
    """Timers nested in any way. The first child of each node goes the whole depth."""
    chosen = randomness.sample(names, randomness.randint(1, 3)) if depth else []
    return random_node(randomness, name, [
        any_tree(randomness, names, randomness.randrange(depth) if index else depth - 1, child)
        for index, child in enumerate(chosen)])


def solver_tree(randomness, listed, name, wraps=2):
    """Timers nested as the metrics are, with others in between."""
    children = [solver_tree(randomness, below, child.upper(), wraps)
                for child, below in listed.items()]
    if wraps:
        other = randomness.choice(["NONLINEAR_SOLVE", "mine"])
        children.append(solver_tree(randomness, listed, other, wraps - 1))
    randomness.shuffle(children)
    return random_node(randomness, name, children)


def walk(tree, above=()):
    path = (*above, tree["name"])
    yield path, tree
    for child in tree["children"]:
        yield from walk(child, path)


def shape(metrics):
    return {metric.name: shape(metric.children) for metric in metrics}


def ranks(*trees, **members):
    return run_data(1, locations=[{"rank": rank, "thread": 0, "tree": tree}
                                  for rank, tree in enumerate(trees)], **members)


def solver(preconditioner, steps, **settings):
    return {"package": "CVODE", "method": "BDF", "linear_solver": "spgmr",
            "preconditioner": preconditioner, "counters": {"steps": steps},
            "settings": {key: {"min": low, "max": high} for key, (low, high) in settings.items()}}


class Written(Case):
    def cube(self, run, **variables):
        self.suntimer("report", self.save("run.json", run), "-o", "run.cubex", **variables)
        return Cube(self.folder / "run.cubex")

    def assertHoldsEveryValue(self, run):
        cube = self.cube(run)
        trees = {(at["rank"], at["thread"]): dict(walk(at["tree"])) for at in run["locations"]}
        self.assertCountEqual([location[1:] for location in cube.locations], trees)
        self.assertEqual(set(cube.cnodes), set().union(*trees.values()))
        whole = sum(tree[("run",)]["seconds"] for tree in trees.values())
        absent = {"calls": 0, "seconds": 0, "min_seconds": NO_MINIMUM, "max_seconds": 0}
        for path in cube.cnodes:
            want = [trees[location[1:]].get(path, absent) for location in cube.locations]
            for name, member in (("visits", "calls"), ("min_time", "min_seconds"),
                                 ("max_time", "max_seconds")):
                self.assertEqual(cube.metrics[name].rows[path], [each[member] for each in want])
            for got, each in zip(cube.metrics["time"].rows[path], want):
                self.assertAlmostEqual(got, each["seconds"], delta=1e-14 * whole)
        return cube

    def test_random_trees_give_back_every_value_and_none_is_negative(self):
        for seed in range(8):
            randomness = random.Random(seed)
            names = ["a", *randomness.sample(BUILTINS[:11], 5),
                     *randomness.sample(BUILTINS[11:], 2)]
            locations = [{"rank": rank, "thread": thread, "host": f"h{rank % 2}",
                          "tree": any_tree(randomness, names, 6)}
                         for rank in range(1 + seed % 3) for thread in range(1 + seed % 2)]
            cube = self.assertHoldsEveryValue(run_data(1, locations=locations))
            self.assertEqual(max(map(len, cube.cnodes)), 7)
            seconds = [name for name, metric in cube.metrics.items() if metric.dtype == "DOUBLE"]
            for path in cube.cnodes:
                own = [cube.own(name, path) for name in seconds]
                self.assertGreaterEqual(min(map(min, own)), 0, path)
                self.assertLessEqual(sum(any(row) for row in own), 1, "one chain for each instant")

    def test_members_of_sizes_around_a_multiple_of_512(self):
        randomness = random.Random(1)
        tree = any_tree(randomness, list("abc"), 5)
        short = self.cube(ranks(tree, labels={"pad": ""})).sizes["anchor.xml"]
        for excess in range(-2, 3):
            run = ranks(tree, labels={"pad": "x" * ((excess - short) % 512)})
            size = self.assertHoldsEveryValue(run).sizes["anchor.xml"]
            self.assertEqual(size % 512, excess % 512)
        for rows, member, size in ((62, "0.data", 506), (63, "0.data", 514), (122, "0.index", 510),
                                   (123, "0.index", 514), (127, "0.data", 1026)):
            more = [random_node(randomness, f"n{i}", [])
                    for i in range(len(list(walk(tree))), rows)]
            run = ranks(random_node(randomness, "run", tree["children"] + more))
            self.assertEqual(self.assertHoldsEveryValue(run).sizes[member], size)

    def test_a_metric_equals_its_timer_where_timers_nest_as_listed(self):
        randomness = random.Random(2)
        trees = [solver_tree(randomness, CLASSIC, "run") for _ in range(2)]
        cube = self.assertHoldsEveryValue(ranks(*trees))
        for timer in BUILTINS[:11]:
            for column, tree in enumerate(trees):
                parts = [(path, each["seconds"]) for path, each in walk(tree) if path[-1] == timer]
                rows = cube.metrics[timer.lower()].rows
                self.assertAlmostEqual(rows[("run",)][column], sum(part for _, part in parts))
                for path, seconds in parts:
                    self.assertAlmostEqual(rows[path][column], seconds)

    def test_the_basic_metrics_are_those_of_score_p(self):
        cube = self.cube(run_data(1))
        self.assertEqual(shape(cube.top_metrics),
                         {"visits": {}, "time": CLASSIC, "min_time": {}, "max_time": {}})
        self.assertEqual([(m.title, m.dtype, m.type, m.unit) for m in cube.top_metrics],
                         [("Visits", "UINT64", "EXCLUSIVE", "occ"),
                          ("Time", "DOUBLE", "INCLUSIVE", "sec"),
                          ("Minimum Inclusive Time", "MINDOUBLE", "EXCLUSIVE", "sec"),
                          ("Maximum Inclusive Time", "MAXDOUBLE", "EXCLUSIVE", "sec")])
        self.assertTrue(all(metric.sparse for metric in cube.metrics.values()))

    def test_timers_that_do_not_nest_as_listed(self):
        inner = node("KINSol", 1, 3, node("FEVAL", 1, 1),
                     node("LS_SOLVE", 1, 2, node("ATIMES", 1, 1)))
        cube = self.cube(run_data(
            32, node("FEVAL", 1, 8), node("LS_SOLVE", 1, 5, node("PRE_SOLVE", 1, 4, inner)),
            node("LS_SETUP", 1, 7, node("FEVAL_JACOBIAN_GENERATION", 1, 6)),
            node("KLU_FACTOR", 1, 9)))
        totals = {name: cube.total(name) for name, metric in cube.metrics.items()
                  if metric.dtype == "DOUBLE" and cube.total(name)}
        self.assertEqual(totals, {"time": 32, "feval": 8, "ls_solve": 5, "pre_solve": 4,
                                  "ls_setup": 7, "jacobian_generation": 6,
                                  "feval_jacobian_generation": 6})

    def test_every_timer_but_a_phase_has_a_metric_with_a_link_into_the_manual(self):
        inner = [node(name, 1, 1) for name in BUILTINS]
        outer = [node(name, 1, 99, *inner) for name in BUILTINS]
        cube = self.cube(run_data(9999, *outer, solvers=[solver("none", 1)]))
        self.assertEqual({name for name in BUILTINS if name.lower() not in cube.metrics}, PHASES)
        manual = (SOURCE / "docs" / "cube.md").read_text(encoding="utf-8")
        for metric in cube.metrics.values():
            self.assertTrue(metric.description)
            page, anchor = metric.url.split("#")
            self.assertEqual(page, "@mirror@cube.md")
            self.assertIn(f'<a id="{anchor}">', manual)

    def test_the_mirror_is_the_users(self):
        self.assertEqual(self.cube(run_data(1)).mirrors, [])
        for mirror in ("file:///a b&c/docs", "file:///a b&c/docs/"):
            self.assertEqual(self.cube(run_data(1), SUNTIMER_CUBE_MIRROR=mirror).mirrors,
                             ["file:///a b&c/docs/"])

    def test_call_paths_do_not_depend_on_the_preconditioner_or_the_host(self):
        cubes = []
        for preconditioner, host, vectors in (("band", "first", 5), ("user", "second", 9)):
            used = solver(preconditioner, 40, unknowns=(200, 200), rtol=(1e-6, 1e-4),
                          krylov_dimension=(vectors, vectors))
            run = run_data(4, node("CVode", 2, 3, node("FEVAL", 9, 1), solver=0), solvers=[used])
            run["locations"][0]["host"] = host
            cubes.append(self.cube(run))
        problem = {"package": "CVODE", "method": "BDF", "unknowns": 200, "rtol_min": 1e-6,
                   "rtol_max": 1e-4}
        for cube in cubes:
            self.assertEqual(dict(cube.cnodes["run", "CVode"].parameters), problem)
            self.assertEqual(cube.locations, [("node 0", 0, 0)])
            self.assertEqual(cube.metrics["steps"].rows["run", "CVode"], [40])
        self.assertEqual(dict(cubes[1].cnodes["run", "CVode", CONFIGURATION].parameters),
                         {**problem, "linear_solver": "spgmr", "preconditioner": "user",
                          "krylov_dimension": 9})
        self.assertEqual(cubes[1].hosts, {"node 0": "second"})

    def test_siblings_that_differ_in_solver_get_names_of_their_own(self):
        cube = self.cube(run_data(9, node("CVode", 1, 2, solver=0), node("CVode", 1, 4, solver=1),
                                  solvers=[solver("band", 10), solver("none", 30)]))
        for preconditioner, seconds, steps in (("band", 2, 10), ("none", 4, 30)):
            path = ("run", f"CVode (CVODE, BDF, spgmr, {preconditioner})")
            self.assertEqual((cube.inclusive("time", path), cube.inclusive("steps", path)),
                             ([seconds], [steps]))
        self.assertCountEqual(cube.regions, set(cube.regions))

    def test_system_tree_and_topologies(self):
        hosts = {0: "zeta", 1: "alpha", 2: "zeta", 5: "alpha"}
        locations = [{"rank": rank, "thread": thread, "host": host,
                      "tree": node("run", 1, rank + 1)}
                     for rank, host in hosts.items() for thread in range(1 + rank % 2)]
        places = [{"rank": rank, "coords": [rank // 3, 0, rank % 3, 0]} for rank in range(6)]
        grid = {"name": "grid", "sizes": [2, 1, 3, 1], "periodic": [1, 0, 0, 1], "places": places}
        cube = self.cube(run_data(1, locations=locations, topologies=[grid]))
        self.assertEqual(cube.hosts, {"node 0": "zeta", "node 1": "alpha"})
        self.assertEqual(cube.processes[5], "MPI Rank 5")
        self.assertEqual(cube.locations, [("node 0", 0, 0), ("node 0", 2, 0), ("node 1", 1, 0),
                                          ("node 1", 1, 1), ("node 1", 5, 0), ("node 1", 5, 1)])
        self.assertEqual(cube.inclusive("time", ("run",)), [1, 3, 2, 2, 6, 6])
        self.assertEqual(cube.topologies["grid"],
                         ([(2, True), (1, False), (3, False), (1, True)],
                          {(rank, 0): places[rank]["coords"] for rank in hosts}))

    def test_facts_are_attributes_that_cannot_steer_cube(self):
        cube = self.cube(run_data(1.5, labels={"CLUSTERING": "ON", "a\"b": "<&'>\t\uffff"},
                                  values={"error": 0.1 + 0.2}, meta={"command": "./model"}))
        self.assertNotIn("CLUSTERING", cube.attributes)
        self.assertEqual(cube.attributes["label.a\"b"], r"<&'>\x09\xEF\xBF\xBF")
        self.assertEqual(float(cube.attributes["value.error"]), 0.1 + 0.2)
        self.assertEqual(cube.attributes["meta.command"], "./model")
        self.assertEqual(cube.attributes["wall_seconds"], "1.5")
