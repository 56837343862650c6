"""What a sweep runs, in which order, and what it keeps."""

import os

from runs import CompareCase

ACTOR = os.environ["TEST_ACTOR"]
ONCE = ["--repeat", "1", "--warmup", "0"]

# Leaves the number of the run as a value, whichever configuration it belongs to.
COUNTING = 'echo >> count; "$0" $(wc -l < count)'


class Sweep(CompareCase):
    def sweep(self, *arguments, status=0):
        return self.suntimer("sweep", "-o", "runs", *arguments, status=status)

    def names(self, folder="runs"):
        return sorted(os.listdir(self.folder / folder))

    def set_times(self, seconds):
        """Gives each run the wall time that a function of its path and its content returns."""
        for path in self.folder.glob("runs/*/*.json"):
            run = self.load(path)
            self.save(path, {**run, "wall_seconds": seconds(path, run)})

    def test_rounds_are_interleaved_and_shuffled_after_a_warm_up(self):
        done = self.sweep("-L", "x", "a,b,c,d", "--", "sh", "-c", 'printf {x} >>order; "$0"', ACTOR)
        order = (self.folder / "order").read_text()
        rounds = [order[i:i + 4] for i in range(0, len(order), 4)]
        self.assertEqual([sorted(one) for one in rounds], [list("abcd")] * 11)
        self.assertGreater(len(set(rounds)), 2)
        self.assertEqual(self.names("runs/x=a"),
                         [f"{i:03}.json" for i in range(1, 11)] + ["stderr.log", "stdout.log"])
        self.assertEqual(self.load("runs/x=a/010.json")["timers"]["work"]["calls"], 1)
        self.assertEqual(done.stdout, self.suntimer("compare", "runs").stdout)
        self.assertEqual(done.stderr, "")

    def test_a_later_comparison_keeps_the_baseline(self):
        self.sweep(*ONCE, "-L", "build", "old,newer", "--", "env", "BUILD={build}", ACTOR)
        self.set_times(lambda path, run: 30 if "old" in path.parent.name else 50)
        text = self.suntimer("compare", "runs", "--fail-slower", "5", status=1).stdout
        self.assertIn("build=newer is 66.7% slower than build=old", text)
        self.assertIn("more than 70% slower than build=old.",
                      self.suntimer("compare", "runs", "--fail-slower", "70").stdout)
        self.assertRefused(["compare", "runs", "-o", "runs/all.json"], "all.json", "elsewhere")

    def test_drift_is_no_difference(self):
        self.sweep("-L", "copy", "1,2", "--", "sh", "-c", COUNTING, ACTOR, "{copy}")
        self.set_times(lambda path, run: 10 + run["values"]["error"])
        self.assertIn("No clear difference between", self.suntimer("compare", "runs").stdout)

    def test_values_reach_the_program_as_typed(self):
        self.sweep(*ONCE, "--solver", "band, klu", "-L", "v", r"$(id); *,a\,b/{solver}", "--",
                   "sh", "-c", 'echo "$SUNTIMER_SOLVER|$1"', "sh", "{solver}:{v}{other}", status=1)
        logs = {name: (self.folder / "runs" / name / "stdout.log").read_text()
                for name in self.names()}
        self.assertEqual(len(logs), 4)
        self.assertEqual(logs["klu,v=$(id); *"], "klu|klu:$(id); *{other}\n")
        self.assertEqual(logs["band,v=a,b_{solver}"], "band|band:a,b/{solver}{other}\n")

    def test_a_program_may_have_its_own_names_for_solvers(self):
        self.sweep(*ONCE, "--solver", "amg,klu", "--", "env", "PRE={solver}", ACTOR)
        self.assertEqual(sorted(self.names()), ["amg", "klu"])

    def test_folders_stay_apart_and_inside(self):
        self.sweep(*ONCE, "-L", ".", "..,a/b,a_b,A_B," + "ü" * 300, "--", "env", "V={.}", ACTOR)
        self.assertEqual(self.names(), ["_=..", "_=A_B~4", "_=a_b", "_=a_b~3", "_=" + "ü" * 99])

    def test_a_folder_with_odd_characters_and_a_program_that_moves(self):
        self.suntimer("sweep", *ONCE, "-o", "new/50%p, or so", "sh", "-c", 'cd /; "$0"', ACTOR)
        self.assertIn("work", self.load("new/50%p, or so/001.json")["timers"])

    def test_each_kind_of_failure_is_listed_now_and_later(self):
        script = """case {how} in
            good) "$0" 1e-6;;
            inaccurate) "$0" 0.5;;
            nan) "$0" nan;;
            silent) "$0";;
            crash) ulimit -c 0; kill -ABRT $$;;
            exit) echo "error: no such mesh" >&2; echo bye >&2; exit 3;;
            flaky) test -e seen && exit 1; touch seen; "$0" 0;;
            esac"""
        expected = {"inaccurate": "missed error<=1e-4: error is 0.5", "nan": "error is nan",
                    "silent": "no value", "crash": "crashed with signal 6",
                    "exit": "exit status 3: error: no such mesh", "flaky": "exit status 1"}
        text = self.sweep("-L", "how", ",".join([*expected, "good"]), "--require", "error<=1e-4",
                          "--repeat", "2", "--warmup", "0", "--", "sh", "-c", script, ACTOR,
                          status=1).stdout
        causes = self.failures(*(self.folder / "runs").iterdir())
        self.assertIsNone(causes["how=good"])
        for how, words in expected.items():
            self.assertIn(words, causes[f"how={how}"])
            self.assertIn(f"Failed: how={how}: {causes[f'how={how}']}\n", text)
        self.assertRegex(text.splitlines()[-1], "how=good takes .* no other finished")

    def test_relations_of_require(self):
        for index, (relation, passing) in enumerate([("<", "1"), ("<=", "12"), ("==", "2"),
                                                     ("!=", "13"), (">=", "23"), (">", "3")]):
            self.suntimer("sweep", *ONCE, "-L", "e", "1,2,3", "--require", f"error{relation}2",
                          "-o", index, "--", ACTOR, "{e}", status=1)
            causes = self.failures(index)
            self.assertEqual("".join(name[-1] for name in causes if not causes[name]), passing)

    def test_a_program_without_timers_is_timed_from_outside(self):
        text = self.sweep(*ONCE, "-L", "t", "0,0.05", "--", "sleep", "{t}").stdout
        self.assertIn("Warning: The program wrote no run file", text)
        self.assertGreaterEqual(self.load("runs/t=0.05/001.json")["wall_seconds"], 0.05)

    def test_a_setting_that_no_process_took_fails(self):
        for option, value, words in [("--solver", "klu", "the solver klu was not applied"),
                                     ("--tolerances", "0.1", "the tolerances were not scaled")]:
            text = self.suntimer("sweep", option, value, "-o", value, "--", ACTOR, status=1).stdout
            self.assertIn(words, text)

    def test_leaving_early_cannot_win(self):
        self.sweep(*ONCE, "-L", "p", f"true,/no/such,{ACTOR}", "--", "{p}", status=1)
        causes = self.failures("runs")
        self.assertIn("no timer", causes["p=true"])
        self.assertIn("cannot start /no/such", causes["p=_no_such"])

    def test_overwrites_nothing(self):
        self.sweep(*ONCE, "--", ACTOR)
        before = self.load("runs/001.json")
        self.assertRefused(["sweep", "-o", "runs", "--", ACTOR], "runs", "not empty")
        self.assertRefused(["sweep", "-o", "runs/001.json", "--", ACTOR], "Not a directory")
        self.assertEqual(self.load("runs/001.json"), before)

    def test_bad_usage_runs_nothing(self):
        many = ",".join(map(str, range(40)))
        for options, words in [
                (["--repeat", "0"], "--repeat"), (["--repeat", "2.5"], "2.5"),
                (["--timeout", "1m"], "1m"), (["--require", "error"], "in quotes"),
                (["--require", "error<=1,5"], "1,5"), (["--solver", "klu,,band"], "empty"),
                (["--solver", "spgmr,SPGMR+none"], "twice"), (["--solver", "klu,kul"], "'kul'"),
                (["--solver", "klu", "--solver", "band"], "two lists"),
                (["--tolerances", "1,0"], "'0'"), (["--tolerances", "0.1,1e-1"], "twice"),
                (["-L", "size", "1,2"], "no {size}"), (["-L", "a"], "name and then a list"),
                (["-L", "a=1,2", "3"], "no name"),
                (["-L", "a", many, "-L", "b", many], "limit of 1000")]:
            with self.subTest(options):
                self.assertRefused(["sweep", "-o", "runs", *options, "--", "touch", "{a}{b}"],
                                   words)
        self.assertRefused(["sweep", "--", "touch", "ran"], "-o DIR")
        self.assertRefused(["sweep", "-o", "runs"], "needs a command")
        self.assertEqual(self.names("."), [])
        self.assertRefused(["sweep", "--solver", "own,klu", "-o", "runs", "./typo"], "./typo")
        self.assertEqual(self.names(), [])
