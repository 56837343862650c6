"""`use` and `profile` in a Python that was started without suntimer, and under the command."""

import json
import os
import sys
import textwrap
from pathlib import Path

from preloading import build, calls, counter, evaluations, plugin
from support import COMMAND, SOURCE, Case
from test_builds import objects

PATH = os.pathsep.join([str(SOURCE / "timer" / "python"), str(Path(__file__).parent)])
PRELUDE = """
import suntimer
def solvers(run): return [solver["linear_solver"] for solver in run.data["solvers"]]
"""


class Running(Case):
    def script(self, text, *launcher, **variables):
        """Returns the lines that Python printed. Those of the plugin are left in `self.truths`."""
        variables = {"TEST_PLUGIN": plugin(), "PYTHONPATH": PATH, "LD_LIBRARY_PATH": "",
                     "PATH": f"{Path(COMMAND).parent}:{os.environ['PATH']}", **variables}
        done = self.execute(*launcher, sys.executable, "-B", "-c", PRELUDE + textwrap.dedent(text),
                            **variables)
        self.errors = done.stderr
        lines = done.stdout.splitlines()
        self.truths = [json.loads(line) for line in lines if line.startswith('{"y"')]
        return [line for line in lines if not line.startswith('{"y"')]

    def assertCounts(self, name, *truths):
        run = self.load(name)
        self.assertEqual((evaluations(run), counter(run, "steps")),
                         tuple(sum(truth[key] for truth in truths) for key in ("calls", "steps")))
        return run

    def test_a_profile_has_its_block_alone_whenever_the_package_is_imported(self):
        for start in "import package; package.solve()", "suntimer.use('own')":
            lines = self.script(f"""
                suntimer.set_label("fuel", "H2")
                {start}
                for count in 2, 1:
                    with suntimer.profile() as run, suntimer.timer("all"):
                        import package
                        [package.solve() for _ in range(count)]
                    run.save(f"{{count}}.json")
                assert run.data["timers"]["FEVAL"] == suntimer.read("1.json")["timers"]["FEVAL"]
                assert "&lt;h2&gt;Call tree" in run._repr_html_()
                package.solve()
                print(run)""")
            self.assertEqual(self.errors, "")
            self.assertCounts("2.json", *self.truths[-4:-2])
            run = self.assertCounts("1.json", self.truths[-2])
            self.assertEqual((calls(run, "all"), run["labels"]["fuel"]), (1, "H2"))
            self.assertEqual(lines, self.suntimer("report", "1.json").stdout.splitlines())
            self.assertEqual(len({truth["y"] for truth in self.truths}), 1)

    def test_a_name_changes_the_method_and_the_tolerances(self):
        lines = self.script("""
            import package
            for name in "own", "own:method=adams:max_num_steps=100000", "own:tolerance=1000":
                with suntimer.use(name), suntimer.profile() as run:
                    package.solve()
                print(run.data["solvers"][0]["method"], solvers(run) == ["none"])""")
        self.assertEqual(lines, ["BDF False", "Adams True", "BDF False"])
        own, adams, loose = self.truths
        for changed, plain in zip(adams["y"].split(), own["y"].split()):
            self.assertAlmostEqual(float.fromhex(changed), float.fromhex(plain), delta=1e-4)
        self.assertLess(loose["steps"], 0.7 * own["steps"])

    def test_a_name_holds_for_the_integrators_that_are_made_under_it(self):
        lines = self.script("""
            import package
            def show(integrator):
                with suntimer.profile() as run:
                    integrator.finish()
                print(*solvers(run), run.data["labels"].get("solver"))

            suntimer.use("own")
            earlier = package.Integrator()
            suntimer.use(" Band ")
            show(earlier)
            with suntimer.use("spgmr+ilut"):
                inner = package.Integrator()
            show(inner)
            show(package.Integrator())
            suntimer.use("own")
            show(package.Integrator())""")
        self.assertEqual((lines, self.errors),
                         (["dense own", "spgmr spgmr+ilut", "band band", "dense own"], ""))

    def test_after_its_block_a_name_leaves_no_trace(self):
        lines = self.script("""
            with suntimer.use("klu"):
                import package
                package.solve()
            with suntimer.profile() as run:
                package.solve()
            print(*solvers(run), run.data["labels"].get("solver"))""")
        self.assertEqual(lines, ["dense None"])

    def test_a_name_reaches_the_vectors_before_the_solver_clones_them(self):
        lines = self.script("""
            import ctypes, package
            def operations(vector):
                table = ctypes.cast(vector, ctypes.POINTER(ctypes.c_void_p))[1]
                return ctypes.string_at(table, 20 * ctypes.sizeof(ctypes.c_void_p))

            plain = operations(package.Integrator().y)
            for name in "own:kernels=simd", "band":
                with suntimer.use(name):
                    print(operations(package.Integrator().y) != plain)""")
        self.assertEqual(lines, ["True", "False"])

    def test_a_bad_name_raises_and_changes_nothing(self):
        lines = self.script("""
            import package
            suntimer.use("band")
            for name in "kul", "klu:colour=red", "", "klu\\0", None:
                try:
                    suntimer.use(name)
                except (ValueError, TypeError) as error:
                    print(error)
            with suntimer.profile() as run:
                package.solve()
            print(*solvers(run))""")
        for line, words in zip(lines, ["kul.*klu", "colour", "empty", "NUL", "a str", "^band$"]):
            self.assertRegex(line, words)
        self.assertEqual(len(lines), 6)

    def test_a_refusal_raises_and_python_goes_on(self):
        lines = self.script("""
            import package
            for check in True, False:
                try:
                    with suntimer.use("spgmr+user"):
                        package.Integrator().finish(check)
                except suntimer.Refused as error:
                    print(repr(error.__cause__), error)
            suntimer.use("spgmr+user")
            try:
                package.solve()
            except package.SolverError as error:
                print(error)
            suntimer.use("own")
            package.solve()""")
        self.assertRegex(lines[0], r"^SolverError\(-22\) .*spgmr\+user.*possible here")
        self.assertRegex(lines[1], r"^None .*spgmr\+user")
        self.assertEqual(lines[2], "-22")
        self.assertEqual(self.errors.count("suntimer: " + lines[1][len("None "):]), 3)
        self.assertEqual([truth["steps"] > 0 for truth in self.truths], [False] * 3 + [True])

    def test_a_profile_outlasts_an_exception_and_does_not_nest(self):
        lines = self.script("""
            import package
            try:
                with suntimer.profile() as run:
                    package.solve()
                    with suntimer.profile():
                        pass
            except RuntimeError as error:
                print(error)
            run.save("run.json")""")
        self.assertIn("another suntimer.profile() is running", lines[0])
        self.assertCounts("run.json", *self.truths)

    def test_says_why_nothing_was_reached(self):
        self.execute("ar", "rc", "sundials.a", *objects(()))
        static = build("plugin.c", "-shared", "-fPIC", self.folder / "sundials.a",
                       "-Wl,--exclude-libs,ALL")
        for before, block, cause, module in [
                ("", "pass", "has loaded no SUNDIALS", plugin()),
                ("import package", "pass", "no (solver was called|integrator was made)", plugin()),
                ("import package; old = package.Integrator()", "old.finish()",
                 "made before suntimer's probes were loaded", plugin()),
                ("import package", "package.solve()", f"{static} holds a static copy", static),
                ("", "import package; package.solve()", "static copy", static)]:
            for opening in "with suntimer.profile():", "with suntimer.use('klu'):", \
                           "suntimer.use('klu');":
                with self.subTest(opening=opening, cause=cause):
                    self.script(f"{before}\n{opening} {block}", TEST_PLUGIN=module)
                    self.assertRegex(self.errors, f"(timed no solver|changes nothing): .*{cause}")
                    self.assertEqual(self.errors.count("\n"), 1, self.errors)

    def test_a_profile_says_that_it_lacks_an_older_integrator(self):
        self.script("""
            import package
            old = package.Integrator()
            with suntimer.profile():
                old.finish()
                package.solve()""")
        self.assertIn("lacks some solves: an integrator was made before", self.errors)

    def test_under_the_command_the_whole_run_keeps_what_profiles_have_taken(self):
        self.script("""
            import package
            for name in "a.json", "b.json":
                package.solve()
                with suntimer.profile() as run:
                    package.solve()
                run.save(name)
            package.solve()""", COMMAND, "run", "-o", "whole.json", "--")
        self.assertCounts("b.json", self.truths[3])
        whole = self.assertCounts("whole.json", *self.truths)
        self.assertEqual((whole.get("complete", True), whole["warnings"], len(whole["locations"])),
                         (True, {}, 1))

    def test_the_commands_name_comes_first_and_its_own_is_the_scripts(self):
        for asked, used in (None, "band"), ("own", "band"), ("klu", "klu"):
            self.script("import package; suntimer.use('band'); package.solve()", COMMAND, "run",
                        *(["--solver", asked] if asked else []), "-o", "run.json", "--")
            run = self.load("run.json")
            self.assertEqual((run["solvers"][0]["linear_solver"], run["labels"]["solver"]),
                             (used, asked or used))

    def test_tune_spells_a_winner_in_python(self):
        self.script("import package; package.solve()", COMMAND, "run", "-o", "run.json", "--")
        advice = self.execute(os.environ["TEST_SOURCE_LINES"], "run.json", "klu").stdout
        code = textwrap.dedent(advice.partition("\n")[2])
        self.assertEqual(code, 'import suntimer\nsuntimer.use("klu")\n')

    def test_an_instrumented_sundials_is_timed_by_its_patches(self):
        module = plugin(prefix=Path(os.environ["TEST_INSTRUMENTED"]))
        for start, name in ("", "band"), ("import package", "own"), ("import package", "band"):
            lines = self.script(f"""
                {start}
                with suntimer.use("{name}"), suntimer.profile() as run:
                    import package
                    package.solve()
                run.save("run.json")
                print(*solvers(run), run.data["meta"].get("probes", "patched"))""",
                                TEST_PLUGIN=module)
            self.assertEqual(lines, [name.replace("own", "dense") + " patched"])
            if start and name != "own":
                self.assertIn("lacks some calls: an instrumented SUNDIALS", self.errors)
            else:
                self.assertEqual(self.errors, "")
                self.assertCounts("run.json", *self.truths)

    def test_the_module_alone_says_what_it_lacks(self):
        lines = self.script("""
            try:
                suntimer.use("klu")
            except RuntimeError as error:
                print(error)""", PATH="")
        self.assertIn("install suntimer with pip", lines[0])
