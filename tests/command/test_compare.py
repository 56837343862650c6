"""What a comparison concludes: verdict, rows, explanations, warnings and the gate."""

from runs import CompareCase, around, solve
from support import node, run_data


class Verdict(CompareCase):
    def test_names_the_winner_with_the_runner_up_and_the_baseline(self):
        result = self.compare(self.repeats("band", around(3)), self.repeats("klu", around(1)),
                              self.repeats("spgmr", around(1.5)))
        self.assertEqual((result["baseline"], result["winner"]), ("band", "klu"))
        self.assertEqual(result["verdict"][0], "klu is the fastest, at 1.00 s.")
        self.assertIn("spgmr, the runner-up, takes 1.50 times as long as klu", result["verdict"][1])
        self.assertIn("band, the baseline, takes 3.00 times as long as klu", result["verdict"][2])
        self.assertEqual([one["judgement"] for one in result["configurations"]],
                         ["baseline", "faster", "faster"])
        self.assertEqual(result["warnings"], [])

    def test_says_when_the_best_two_cannot_be_told_apart(self):
        result = self.compare(self.repeats("slow", around(3)), self.repeats("a", around(1.002)),
                              self.repeats("b", around(1)))
        self.assertEqual((result["fastest"], result["winner"]), ("b", None))
        self.assertEqual(result["verdict"][0], "No clear winner: b and a cannot be told apart.")

    def test_four_percent_are_resolved_or_left_open(self):
        quiet = self.compare(self.repeats("a", around(1)), self.repeats("b", around(1.04)))
        self.assertEqual(quiet["winner"], "a")
        noisy = self.compare(self.repeats("c", around(1, 0.2)),
                             self.repeats("d", around(1.04, 0.2)))
        self.assertEqual(noisy["verdict"][0], "No clear difference between c and d.")
        self.assertEqual(noisy["configurations"][1]["explanations"], [])

    def test_ranks_count_by_the_slowest(self):
        for name, seconds in (("even", (3, 3)), ("uneven", (1, 4))):
            places = [{**solve(of_rank)["locations"][0], "rank": rank}
                      for rank, of_rank in enumerate(seconds)]
            self.save(f"{name}.json", solve(4, locations=places))
        for by in ("solver", "CVode"):
            result = self.compare("uneven.json", "even.json", "--by", by)
            self.assertEqual([one["median"] for one in result["configurations"]], [4, 3])
            self.assertRegex(result["verdict"][0], "^even .* 3.00 s in .* on the slowest rank")
        text = self.suntimer("compare", "uneven.json", "even.json").stdout
        self.assertRegex(text, r"timers, summed over ranks\n  CVode +5.00 s +6.00 s")

    def test_one_outlier_does_not_hide_a_difference(self):
        result = self.compare(self.repeats("a", around(1) + [50]), self.repeats("b", around(1.1)))
        self.assertEqual(result["winner"], "a")

    def test_a_folder_equals_itself(self):
        result = self.compare(self.repeats("a", around(1)), "a/")
        self.assertEqual(result["verdict"][0], "No clear difference between a and a (2).")

    def test_single_runs_name_the_faster_and_cannot_judge_noise(self):
        result = self.compare(self.save("band.json", solve(2)), self.save("klu.json", solve(1)))
        self.assertIn("klu was the fastest", result["verdict"][0])
        self.assertIn("With single runs, suntimer cannot judge noise", result["verdict"][-1])

    def test_runs_that_took_no_time(self):
        result = self.compare(self.repeats("a", [0] * 5), self.repeats("b", around(1)))
        self.assertIsNone(result["configurations"][1]["ratio"])

    def test_a_failure_cannot_win(self):
        self.repeats("gave up", around(0.1), failures=[{"entry": "CVode", "flag": -4}])
        self.save("did nothing.json", run_data(0.01))
        result = self.compare("gave up", "did nothing.json", self.repeats("a", around(1)),
                              self.repeats("b", around(2)))
        self.assertEqual((result["baseline"], result["winner"]), ("a", "a"))
        self.assertIn("CVode returned -4", result["configurations"][0]["failure"])
        self.assertIn("no timer", result["configurations"][1]["failure"])
        self.assertIsNone(self.compare("gave up", "gave up", status=1)["fastest"])
        self.assertEqual(self.compare("gave up", "a", "--allow-solver-failures")["winner"],
                         "gave up")

    def test_a_partial_run_cannot_win(self):
        runs = self.repeats("killed", around(0.2), complete=False), self.repeats("whole", around(1))
        for options in [], ["--allow-solver-failures"]:
            result = self.compare(*runs, *options)
            self.assertEqual(result["fastest"], "whole")
            self.assertIn("not complete", result["configurations"][0]["failure"])


class Measures(CompareCase):
    def script(self, name, start_up, solver, *children, **members):
        """Runs of a script whose start-up takes about `start_up` seconds, with much noise."""
        for index, (outside, inside) in enumerate(zip(around(start_up, 0.2), around(solver))):
            entry = node("CVode", 1, inside, *children, solver=0, entry=True)
            self.save(f"{name}/{index}.json",
                      run_data(outside + inside, entry, node("plot", 1, outside / 2),
                               solvers=[{"package": "CVODE"}], **members))
        return name

    def test_start_up_hides_what_the_solver_time_shows(self):
        runs = self.script("dense", 1, 0.06), self.script("gmres", 0.99, 0.09)
        wall = self.compare(*runs)
        self.assertEqual((wall["by"], wall["winner"]), ("wall", None))
        self.assertIn("--by solver", wall["verdict"][-1])
        solver = self.compare(*runs, "--by", " Solver ")
        self.assertEqual(solver["verdict"][0], "dense is the fastest, at 60.0 ms in the solver.")
        other = solver["configurations"][1]
        self.assertAlmostEqual(other["ratio"], 1.5)
        self.assertGreater(min(other["wall_seconds"]), 0.8)
        self.assertEqual([one["timer"] for one in other["explanations"]], ["CVode"])
        self.assertNotIn("--by", " ".join(solver["verdict"]))

    def test_a_solver_inside_a_solver_counts_once(self):
        inner = node("FEVAL", 1, 0.5, node("KINSol", 1, 0.4, entry=True))
        result = self.compare(self.script("a", 1, 1, inner), "a", "--by", "solver")
        self.assertAlmostEqual(result["configurations"][0]["median"], 1)

    def test_one_timer_in_any_letter_case(self):
        runs = (self.script("a", 1, 1, node("LS_SETUP", 5, 0.4)),
                self.script("b", 1, 2, node("LS_SETUP", 5, 0.1)), self.script("unseen", 1, 1))
        result = self.compare(*runs, "--by", "ls_setup")
        self.assertEqual((result["by"], result["fastest"]), ("LS_SETUP", "b"))
        self.assertEqual(result["configurations"][2]["failure"], "it recorded no time in LS_SETUP")
        self.assertRefused(["compare", *runs, "--by", "LS_STEUP"], "LS_STEUP", "LS_SETUP")
        self.assertRefused(["compare", *runs, "--by", " "], "wall, solver")

    def test_a_folder_of_tune_is_ranked_by_the_solver_unless_told(self):
        runs = [self.script(name, 1, 0.1, meta={"sweep_by": "solver"}) for name in "ab"]
        self.assertEqual(self.compare(*runs)["by"], "solver")
        self.assertEqual(self.compare(*runs, "--by=wall")["by"], "wall")


class Accuracy(CompareCase):
    def erring(self, name, seconds, error, **values):
        return self.repeats(name, around(seconds), values={"solution_error": error, **values})

    def test_fast_and_wrong_is_listed_and_does_not_win(self):
        runs = [self.erring("own", 4, 0.009), self.erring("wrong", 1, 12),
                self.erring("broken", 1, "nan"), self.erring("klu", 2, 0.9)]
        result = self.compare(*runs)
        self.assertEqual((result["fastest"], result["winner"]), ("klu", "klu"))
        self.assertEqual([one["judgement"] for one in result["configurations"]],
                         ["baseline", "too inaccurate", "too inaccurate", "faster"])
        self.assertRegex(self.suntimer("compare", *runs).stdout, r"wrong .* 12.0 +too inaccurate")
        self.compare("own", "wrong", "--fail-slower=5", status=1)

    def test_the_bound_follows_the_baseline(self):
        result = self.compare(self.erring("own", 4, 30), self.erring("klu", 2, 90))
        self.assertEqual(result["winner"], "klu")

    def test_a_wrong_baseline_does_not_win(self):
        result = self.compare(self.erring("own", 1, 5e4), self.erring("klu", 2, 3),
                              self.erring("spgmr", 1.5, 900))
        self.assertEqual(result["fastest"], "klu")
        self.assertIn("own cannot win: its error is 50000 times the tolerances, and that of klu is "
                      "3.00.", result["verdict"])

    def test_errors_from_other_references_are_not_compared(self):
        runs = [self.repeats(name, around(seconds), values={"solution_error": error},
                             meta={"sweep_group": group})
                for name, seconds, error, group in [("fine", 2, 1, 0), ("coarse", 1, 5e4, 1)]]
        self.assertEqual(self.compare(*runs)["winner"], "coarse")

    def test_what_tune_dropped_is_listed_and_fails_no_gate(self):
        runs = self.erring("own", 4, 1), self.erring("band", 1, 1)
        (self.folder / "band" / "dropped.txt").write_text("cut off after 9 s\r\n")
        self.assertIn("Dropped: band: cut off after 9 s\n",
                      self.suntimer("compare", *runs, "--fail-slower=5").stdout)

    def test_says_where_accuracy_could_not_be_judged(self):
        result = self.compare(self.erring("own", 4, 1e4, accuracy_judged=0),
                              self.erring("klu", 2, 1e6, accuracy_judged=0))
        self.assertEqual(result["winner"], "klu")
        self.assertIn("Accuracy could not be judged", result["verdict"][-1])


class Details(CompareCase):
    def test_time_that_only_moved_to_a_phase_is_no_difference(self):
        self.repeats("band", around(3), node("JACOBIAN_FACTORIZATION", 50, 1),
                     node("LS_SOLVE", 9, 1.5))
        self.repeats("klu", around(2.02), node("LS_SOLVE", 9, 0.5), node(
            "JACOBIAN_FACTORIZATION", 50, 1.02, node("KLU_REFACTOR", 49, 1)))
        found = self.compare("band", "klu")["configurations"][1]["explanations"]
        self.assertEqual([one["text"] for one in found], [
            "LS_SOLVE -1.00 s: cheaper calls (167 ms to 55.6 ms each)",
            "JACOBIAN_FACTORIZATION +20.0 ms: costs about the same (1.00 s to 1.02 s)"])

    def test_rows_are_medians(self):
        for index, (seconds, steps) in enumerate([(0.1, 10), (0.9, 70), (0.2, 20)]):
            self.save(f"b/{index}.json", solve(1, node("FEVAL", steps, seconds), steps=steps,
                                               values={"error": seconds}, labels={"pre": "ilu"}))
        self.repeats("a", [1], node("FEVAL", 5, 0.4))
        other = self.compare("a", "b")["configurations"][1]
        self.assertEqual(other["timers"]["FEVAL"],
                         {"seconds": 0.2, "self_seconds": 0.2, "calls": 20, "ratio": 0.5})
        self.assertEqual((other["counters"], other["values"], other["labels"]),
                         ({"steps": 20}, {"error": 0.2}, {"pre": "ilu"}))

    def test_counters_of_two_packages_stay_apart(self):
        solvers = [{"package": package, "method": method, "counters": {"steps": steps}}
                   for package, method, steps in [("CVODE", "BDF", 1), ("CVODE", "Adams", 2),
                                                  ("IDA", "BDF", 4)]]
        result = self.compare(self.repeats("a", [1], solvers=solvers), "a")
        self.assertEqual(result["configurations"][0]["counters"],
                         {"CVODE steps": 3, "IDA steps": 4})

    def test_explains_by_more_calls_and_dearer_calls(self):
        self.repeats("a", around(5), node("FEVAL", 100, 1), node("ATIMES", 10, 1),
                     node("LS_SETUP", 10, 1))
        self.repeats("b", around(14), node("FEVAL", 300, 3), node("ATIMES", 10, 5),
                     node("LS_SETUP", 20, 4))
        found = self.compare("a", "b")["configurations"][1]["explanations"]
        self.assertEqual([one["text"] for one in found], [
            "ATIMES +4.00 s: dearer calls (100 ms to 500 ms each)",
            "LS_SETUP +3.00 s: +1.50 s from more calls (10 to 20), "
            "+1.50 s from dearer calls (100 ms to 200 ms each)",
            "FEVAL +2.00 s: more calls (100 to 300)"])

    def test_blames_the_callee_and_not_its_callers(self):
        self.repeats("a", around(2), node("LS_SOLVE", 10, 1))
        self.repeats("b", around(5), node("LS_SOLVE", 10, 4, node("PRE_SOLVE", 7, 3)))
        found = self.compare("a", "b")["configurations"][1]["explanations"]
        self.assertEqual([one["text"] for one in found],
                         ["PRE_SOLVE +3.00 s: 7 calls, where the baseline has none"])

    def test_warns_of_unlike_runs(self):
        def reaching(end):
            return [{"package": "CVODE", "timeline": [{"t_end": end, "h_max": 1, "steps": 9}]}]

        for index, (first, second, words) in enumerate([
                ({"meta": {"sundials_version": "7.1.1"}}, {"meta": {"sundials_version": "6.4.1"}},
                 "release: a0 has 7.1.1, and b0 has 6.4.1"),
                ({"meta": {"host": "x"}}, {"meta": {"host": "y"}}, "host"),
                ({"meta": {"clock": "tsc"}}, {"meta": {"clock": "cpu"}}, "clock"),
                ({}, {"meta": {"probes": "preloaded"}}, "has patched, and b3 has preloaded"),
                ({}, {"meta": {"probes": "patched"}}, None),
                ({}, {"unknowns": 1200}, "problem size"), ({}, {"executions": 2}, "executions"),
                ({}, {"traced": True}, "traced"), ({}, {"warnings": {"bad ids": 1}}, "bad ids"),
                ({"solvers": reaching(100)}, {"solvers": reaching(40)}, "reached only t = 40"),
                ({"solvers": reaching(100.9)}, {"solvers": reaching(100)}, None),
                ({"meta": {"date": "2020-01-01T10:00:00Z"}},
                 {"meta": {"date": "2020-01-02T10:00:00Z"}}, "not run in turn")]):
            with self.subTest(words):
                warnings = self.compare(
                    self.repeats(f"a{index}", around(1), **first),
                    self.repeats(f"b{index}", around(1.1), **second))["warnings"]
                self.assertEqual([words in one for one in warnings], [True] if words else [])


class Gate(CompareCase):
    def test_gate(self):
        self.repeats("base", around(1))
        for name, times, limit, status, words in [
                ("slower", around(1.1), "5", 1, "10.0% slower"),
                ("within", around(1.03), " 5 %", 0, "passes"),
                ("faster", around(0.5), "0", 0, "passes"),
                ("noisy", around(1.1, 0.6), "5", 0, "noise"),
                ("single", [1.2], "5", 1, "20.0% slower"),
                ("at the limit", [1.1], "10", 0, "passes")]:
            with self.subTest(name):
                result = self.compare("base", self.repeats(name, times), "--fail-slower", limit,
                                      status=status)
                self.assertIn(words, result["verdict"][-1])

    def test_a_failure_fails_the_gate(self):
        self.repeats("bad", [0.5], failures=[{"entry": "CVode", "flag": -3}])
        self.repeats("good", [1])
        self.compare("good", "bad", "--fail-slower=5", status=1)
        self.compare("bad", "good", "--fail-slower=5", status=1)


class Input(CompareCase):
    def test_names_that_clash_become_paths(self):
        names = self.failures(self.repeats("old/klu", [1]), self.repeats("old/band", [1]),
                              self.repeats("new/klu", [1]))
        self.assertEqual(list(names), ["old/klu", "band", "new/klu"])
        self.assertEqual(list(self.failures("old")), ["band", "klu"])

    def test_bad_input(self):
        self.repeats("a", [1, 1])
        self.repeats("b", [1, 1])
        (self.folder / "empty").mkdir()
        self.assertRefused(["compare", "a"], "at least two")
        self.assertRefused(["compare", "a", "empty"], "empty", "no run file")
        self.assertRefused(["compare", "a", "absent"], "absent", "No such file")
        self.assertRefused(["compare", "a", "b", "--fail-slower", "2,5"], "2,5")
        self.assertRefused(["compare", "a", "b", "-o", "c.cubex"], "c.cubex", ".md")
        self.assertRefused(["compare", "a", "b", "-o", "no/c.md"], "no/c.md")
        self.assertRefused(["compare", "a", "b", "-o", "b/c.json"], "b/c.json", "elsewhere")
        self.assertRefused(["compare", "a/0.json", "b", "-o", "a/0.json"], "elsewhere")
        (self.folder / "b/1.json").write_text("{")
        self.assertRefused(["compare", "a", "b"], "b/1.json", "breaks off")
