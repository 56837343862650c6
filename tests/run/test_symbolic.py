"""A SUNDIALS linked with -Bsymbolic-functions hides its inner calls from preloaded probes. The
report must list what it lacks. The programs are upstream's examples, and the truth is their run on
the same objects, linked as usual."""

from runs import Case, variant

SYMBOLIC = "-Wl,-Bsymbolic-functions"
STEP = "-Bsymbolic-functions.*Link SUNDIALS without that flag, or use an instrumented build"


def calls(run):
    return {name: timer["calls"] for name, timer in run["timers"].items() if timer["calls"]}


class Symbolic(Case):
    def observe(self, build, example):
        """Returns the timers whose calls differ, the run, and what the command said."""
        prefix, package = variant(build), example.partition("/")[0]
        self.execute("gcc", "-w", prefix.parent / f"source/examples/{example}.c",
                     f"-I{prefix}/include", prefix / f"lib/libsundials_{package}.so",
                     *prefix.glob("lib/libsundials_core.so"), "-lm", "-o", "example")
        usual = self.run_("./example", LD_LIBRARY_PATH=prefix / "lib")
        self.assertNotIn("suntimer: ", usual.stderr)
        truth = calls(self.load("run.json"))
        folder = self.relink(prefix, package, SYMBOLIC)
        done = self.run_("./example", LD_LIBRARY_PATH=f"{folder}:{prefix}/lib")
        self.assertEqual(done.stdout, usual.stdout)
        run = self.load("run.json")
        seen = calls(run)
        differing = {name for name in {*truth, *seen} if truth.get(name) != seen.get(name)}
        return differing, run, done.stderr

    def assertListed(self, build, example, **gaps):
        """Each timer that differs is in `missing`: by its name, or by the words given for it."""
        differing, run, said = self.observe(build, example)
        self.assertLessEqual(set(gaps), differing)
        self.assertLessEqual({gaps.get(name, name) for name in differing}, set(run["missing"]))
        self.assertEqual(said.count("suntimer: "), 1, said)
        self.assertRegex(said, STEP)

    def test_release_7_hides_nothing_of_a_plain_solve(self):
        differing, run, said = self.observe("pristine", "cvode/serial/cvDiurnal_kry_bp")
        self.assertEqual((differing, run.get("missing", [])), (set(), []))
        self.assertNotIn("suntimer: ", said)

    def test_release_6_hides_the_linear_solver(self):
        own = "SUNDIALS' own preconditioners"
        self.assertListed("pristine-6.4.1", "cvode/serial/cvDiurnal_kry_bp", FEVAL="FEVAL_LS_SOLVE",
                          ATIMES="SUNDIALS' own Jacobian and J*v", PRE_SETUP=own, PRE_SOLVE=own,
                          FEVAL_PRE_SETUP=own)

    def test_inner_solvers_and_dense_output(self):
        inner = "the steps and counters of inner solvers"
        self.assertListed("pristine", "arkode/C_serial/ark_brusselator_mri", ARKodeEvolve=inner,
                          arkStep_MRIStepInnerFullRhs=inner,
                          ARKodeGetDky="ARKODE's own calls of its dense output")

    def test_adjoints(self):
        differing, run, said = self.observe("pristine", "idas/serial/idasRoberts_ASAi_dns")
        self.assertLessEqual({"ADJOINT_BACKWARD", "IDASolve", "FEVAL"}, differing)
        self.assertLessEqual({"ADJOINT_BACKWARD", "the steps and counters of adjoint runs",
                              "the callbacks of backward problems"}, set(run["missing"]))
        self.assertRegex(said, STEP)

    def test_patched_probes_lose_nothing(self):
        model = self.build(self.sundials)
        self.assertTimed(model)
        truth = calls(self.load("run.json"))
        self.relink(self.sundials, "core", SYMBOLIC)
        self.assertTimed(model, LD_LIBRARY_PATH=self.relink(self.sundials, "cvode", SYMBOLIC))
        self.assertEqual(calls(self.load("run.json")), truth)
