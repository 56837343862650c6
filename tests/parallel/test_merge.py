"""`suntimer merge` on made-up run files."""

import random

from support import Case, node, run_data


def part(rank, seconds, *children, size=None, **members):
    run = run_data(seconds, *children, **members)
    run["locations"][0].update(rank=rank, host=f"host{rank}")
    if size:
        run.setdefault("meta", {})["ranks"] = size
    return run


def solver(linear_solver, steps):
    return {"package": "CVODE", "linear_solver": linear_solver, "counters": {"steps": steps}}


class Merge(Case):
    def merge(self, *runs):
        paths = [self.save(f"{index}.json", run) for index, run in enumerate(runs)]
        self.done = self.suntimer("merge", *paths, "-o", "merged.json")
        return self.load("merged.json")

    def test_ranks_stay_apart(self):
        run = self.merge(part(1, 5, node("b", 2, 4)), part(0, 3, node("a", 1, 1), node("b", 1, 2)))
        self.assertEqual(self.done.stdout, "Merged 2 files: 2 ranks, 1 execution.\n")
        self.assertEqual([(at["rank"], at["host"]) for at in run["locations"]],
                         [(0, "host0"), (1, "host1")])
        self.assertEqual((run["wall_seconds"], run["executions"], run["warnings"]), (5, 1, {}))
        self.assertEqual(run["timers"]["b"], {"calls": 3, "seconds": 6, "self_seconds": 6})

    def test_executions_add_up_path_by_path(self):
        first = part(0, 8, node("a", 2, 4, node("b", 1, 1), min_seconds=1, max_seconds=3))
        second = part(0, 16, node("b", 1, 2), node("a", 3, 8, min_seconds=2, max_seconds=4))
        run = self.merge(first, second, second)
        self.assertIn("1 rank, 3 executions", self.done.stdout)
        self.assertEqual((run["wall_seconds"], run["executions"]), (40, 3))
        a, b = run["locations"][0]["tree"]["children"]
        self.assertEqual([a[key] for key in ("calls", "seconds", "min_seconds", "max_seconds")],
                         [8, 20, 1, 4])
        self.assertEqual((a["children"][0]["seconds"], b["seconds"]), (1, 4))
        self.assertIn("3 executions", self.suntimer("report", "merged.json").stdout)

    def test_each_execution_lasts_as_long_as_its_slowest_rank(self):
        run = self.merge(part(0, 1), part(1, 4), part(0, 8), part(1, 2))
        self.assertEqual((run["wall_seconds"], run["executions"]), (12, 2))

    def test_solvers_are_matched_by_configuration_not_by_index(self):
        run = self.merge(
            part(0, 9, node("CVode", 1, 1, solver=0), solvers=[solver("band", 1)]),
            part(0, 9, node("CVode", 1, 2, solver=0), node("CVode", 1, 4, solver=1),
                 solvers=[solver("klu", 10), solver("band", 100)]))
        found = {}
        for entry in run["locations"][0]["tree"]["children"]:
            used = run["solvers"][entry["solver"]]
            found[used["linear_solver"]] = (entry["seconds"], used["counters"]["steps"])
        self.assertEqual(found, {"band": (5, 101), "klu": (2, 10)})

    def test_merging_in_stages_and_in_any_order_gives_the_same(self):
        randomness = random.Random(1)
        runs = [part(rank, 64 + rank, node("a", rank + 1, randomness.randrange(64)), size=4)
                for rank in range(4) for _ in range(3)]
        whole = self.merge(*runs)
        self.assertEqual(whole["executions"], 3)
        self.assertEqual(self.merge(*randomness.sample(runs, len(runs))), whole)
        self.assertEqual(self.merge(self.merge(*runs[:6]), self.merge(*runs[6:])), whole)
        self.assertEqual(self.merge(*(self.merge(*runs[first::3]) for first in range(3))), whole)

    def test_large_files_among_small_ones(self):
        sizes = [3, 9000, 3, 9000, 3]
        run = self.merge(*(part(rank, 9000, *(node(f"t{i}", rank, 1) for i in range(size)))
                           for rank, size in enumerate(sizes)))
        self.assertEqual([len(at["tree"]["children"]) for at in run["locations"]], sizes)
        self.assertEqual((run["timers"]["t0"]["calls"], run["timers"]["t8999"]["calls"]), (10, 4))

    def test_what_an_earlier_job_has_left_is_left_out(self):
        def of_job(rank, size, job, second):
            meta = {"date": f"2026-01-01T00:00:0{second}Z", **({"job": job} if job else {})}
            return part(rank, 1, size=size, meta=meta)

        for later_size, old, new in ((2, "a", "b"), (2, None, None), (4, "a", "b")):
            run = self.merge(*(of_job(rank, later_size, new, 5) for rank in (0, 1)),
                             *(of_job(rank, 4, old, 1) for rank in (2, 3)))
            self.assertEqual([at["rank"] for at in run["locations"]], [0, 1])
            self.assertRegex(self.done.stderr, "2.json is left out.*\n.*3.json is left out")
        whole_jobs = [of_job(rank, 2, job, second)
                      for job, second in (("a", 1), ("b", 5)) for rank in (0, 1)]
        self.assertEqual((self.merge(*whole_jobs)["executions"], self.done.stderr), (2, ""))

    def test_missing_ranks_are_named(self):
        run = self.merge(part(0, 1, size=5), part(0, 1, size=5), part(3, 1, size=5))
        self.assertEqual(run["warnings"], {"ranks that are missing": 3,
                                           "ranks that are missing from some executions": 1})
        self.assertIn("ranks that are missing (3)", self.done.stderr)

    def test_disagreement_is_never_silent(self):
        def facts(clock, label, error):
            return {"meta": {"clock": clock}, "labels": {"same": "x", "solver": label},
                    "values": {"size": 7, "error": error}, "warnings": {"lost": 2}}
        run = self.merge(part(0, 1, **facts("tsc", "band", 1)),
                         part(1, 1, **facts("tsc", "klu", 3)),
                         part(2, 1, **facts("monotonic", "band", 2)))
        self.assertEqual(run["labels"], {"same": "x", "solver": "mixed"})
        self.assertEqual(run["values"], {"size": 7, "error": 3})
        self.assertEqual(run["meta"]["clock"], "mixed")
        self.assertCountEqual([key.split()[-1] for key in run["warnings"]],
                              ["solver", "error", "lost"])
        self.assertEqual(run["warnings"]["lost"], 6)

    def test_a_folder_stands_for_its_run_files_but_not_for_the_output(self):
        for rank in range(3):
            self.save(f"my runs/run.{rank}.JSON", part(rank, 1))
        (self.folder / "my runs" / "notes.txt").write_text("not a run")
        for _ in range(2):
            said = self.suntimer("merge", "my runs", "-o", "my runs/all.json").stdout
            self.assertEqual(said, "Merged 3 files: 3 ranks, 1 execution.\n")

    def test_without_a_file_it_prints_the_report(self):
        paths = [self.save(f"{rank}.json", part(rank, 2, node("mine", 1, 1))) for rank in range(2)]
        self.suntimer("merge", *paths, "-o", "all.txt")
        report = self.suntimer("merge", *paths).stdout
        self.assertIn("mine", report)
        self.assertEqual(report, (self.folder / "all.txt").read_text(encoding="utf-8"))

    def test_bad_input_is_refused_and_loses_nothing(self):
        self.save("wall.json", part(0, 1, meta={"clock": "tsc"}))
        self.save("cpu.json", part(1, 1, meta={"clock": "cpu"}))
        self.save("other.json", {"format": "other"})
        self.save("out.json", "older")
        (self.folder / "empty").mkdir()
        for more, *words in (("cpu.json", "wall.json", "CPU time"), ("other.json", "not a run"),
                             ("absent.json", "No such file"), ("empty", "no .json")):
            self.assertRefused(["merge", "wall.json", more, "-o", "out.json"], more, *words)
        self.assertEqual(self.load("out.json"), "older")
        self.assertRefused(["merge", "wall.json", "-o", "out.pdf"], "out.pdf", ".cubex")
        self.assertRefused(["merge", "wall.json", "-o", "absent/out.json"], "absent/out.json")
        self.assertRefused(["merge"], "--help")
        self.assertIn("Example:", self.suntimer("merge", "--help").stdout)
