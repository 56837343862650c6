"""The options of `run`, its streams and its exit status."""

import subprocess

from runs import Case, with_both_probes


class Options(Case):
    def test_bad_usage_starts_nothing(self):
        self.assertRefused(["run"], "--help")
        for options, word in ((["-o", "run.pdf"], "format"),
                              (["-o", "no/run.json"], "cannot write"),
                              (["--probes", "both"], "auto, patched or preloaded"),
                              (["--shared-folder", "absent"], "No such file"),
                              (["--save-pattern", "no/pattern.mtx"], "cannot write"),
                              (["--solver", "kul"], "klu"), (["--solver", "spgmr+ilo"], "ilut"),
                              (["--solver", "klu", "--solver", "band"], "sweep")):
            self.assertRefused(["run", *options, "touch", "ran"], word)
        self.assertFalse((self.folder / "ran").exists())
        self.assertIn("cannot start ./absent", self.run_("./absent", status=2).stderr)

    @with_both_probes
    def test_a_solver_is_applied(self):
        self.run_(self.build(self.sundials), options=["--solver", " SPGMR "])
        run = self.load("run.json")
        self.assertEqual([solver["linear_solver"] for solver in run["solvers"]], ["spgmr"])
        self.assertEqual(run["meta"].get("probes", "patched"), self.probes)

    @with_both_probes
    def test_an_impossible_solver_fails_the_run(self):
        self.build(self.sundials)
        done = self.run_(self.script("./model; exit 0"), options=["--solver", "spgmr+user"],
                         status=2)
        self.assertRegex(done.stderr.splitlines()[-1], r"refused: .*spgmr\+user.*dense")

    @with_both_probes
    def test_the_pattern_is_saved_where_the_user_stood(self):
        self.build(self.sundials)
        self.run_(self.script('here=$PWD; cd opt; "$here/model"'),
                  options=["--save-pattern", "a b.mtx"])
        lines = (self.folder / "a b.mtx").read_text().splitlines()
        self.assertEqual([line for line in lines if line[0] != "%"], ["3 3 3", "1 1", "2 2", "3 3"])

    def test_a_solver_that_is_not_applied_fails_the_run(self):
        done = self.run_("true", options=["--solver", "band"], status=2)
        self.assertRegex(done.stderr, r"\Asuntimer: .*band was not applied: no process.*\n\Z")

    def test_a_pattern_that_is_not_saved_fails_the_run(self):
        (self.folder / "old.mtx").write_text("old")
        done = self.run_("true", options=["--save-pattern", "old.mtx"], status=2)
        self.assertIn("no pattern was saved", done.stderr)
        self.assertEqual((self.folder / "old.mtx").read_text(), "old")

    def test_a_refusal_in_any_process_fails_the_run_and_notes_are_shown_once(self):
        script = r'printf "note\tmind\nnote\tmind\nrefused\tno way\n" >> "$SUNTIMER_RUN_DIR/notes"'
        self.assertEqual(self.run_("sh", "-c", script, status=2).stderr,
                         "suntimer: mind\nsuntimer: refused: no way\n")


class Process(Case):
    @with_both_probes
    def test_status_and_further_targets(self):
        done = self.run_(self.build(self.sundials), "3", status=3, SUNTIMER_OUTPUT="own.json")
        self.assertCounted(done.stdout)
        self.assertCounted(done.stdout, name="own.json")

    def test_streams(self):
        done = subprocess.run([self.command, "run", "--", "cat"], input=b"$x\0", cwd=self.folder,
                              capture_output=True, check=True)
        self.assertEqual(done.stdout, b"$x\0")

    def test_signal_reaches_the_program(self):
        script = self.script("trap 'exit 5' TERM; echo ready; while :; do sleep 0.05; done")
        with subprocess.Popen([self.command, "run", script], cwd=self.folder,
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            process.stdout.readline()
            process.terminate()
            self.assertEqual(process.wait(), 5)
