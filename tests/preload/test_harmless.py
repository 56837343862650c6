"""With preloaded probes, results, output and exit status are those of the plain run."""

import subprocess

from preloading import PRELOAD, Case, build, calls, counter, evaluations, plugin, printed, program


def solvers():
    return program("solvers.c", package="cvodes")


def namesake():
    return build("namesake.c", "-shared", "-fPIC")


class Solvers(Case):
    def test_solvers_with_different_callbacks_and_data(self):
        self.assertCounted(solvers(), "turns")

    def test_threads(self):
        _, run = self.assertCounted(solvers(), "threads", steps=False)
        self.assertEqual(calls(run, "CVode"), 6 * 400)

    def test_a_solver_inside_a_callback(self):
        _, run = self.assertCounted(solvers(), "nested")
        self.assertEqual(calls(run, "FEVAL"), counter(run, "rhs_evals"))
        self.assertEqual(calls(run, "FEVAL_JACOBIAN_GENERATION"), counter(run, "linear_rhs_evals"))

    def test_an_adjoint_run(self):
        _, run = self.assertCounted(solvers(), "adjoint", steps=False)
        self.assertGreater(calls(run, "ADJOINT_BACKWARD"), 2)
        self.assertIn("ADJOINT_REPLAY", run["missing"])
        self.assertNotIn("ADJOINT_REPLAY", run["timers"])

    def test_mistakes_get_sundials_own_answer(self):
        done, run = self.assertCounted(solvers(), "misused")
        self.assertIn("ERROR", done.stderr)
        self.assertEqual([failure["name"] for failure in run["failures"]], ["CV_NO_MALLOC"])

    def test_callbacks_that_throw(self):
        done, run = self.observe(program("throws.cpp", compiler="g++"), status=12)
        # The twelve calls that threw never returned.
        self.assertIn(printed(done, "calls") - evaluations(run), range(13))
        self.assertGreaterEqual(counter(run, "steps"), printed(done, "steps"))
        self.assertEqual(sum(part["steps"] for part in run["solvers"][0]["timeline"]),
                         counter(run, "steps"))


class Loading(Case):
    def test_plugins_with_cvode_and_cvodes_and_tail_calls(self):
        plugins = plugin(), plugin("-DSENSITIVITIES", package="cvodes")
        for mode in ("now", "lazy", "lazy,deep"):
            with self.subTest(mode):
                _, run = self.assertCounted(build("host.c"), mode, 1, *plugins)
                self.assertEqual({solver["package"] for solver in run["solvers"]},
                                 {"CVODE", "CVODES"})

    def test_each_way_to_link(self):
        for options in (["-no-pie"], ["-fno-plt", "-Wl,-z,now,-z,relro"], ["-pg"],
                        ["-Wl,--hash-style=sysv"]):
            with self.subTest(options):
                self.assertCounted(program("lookups.c", *options))

    def test_a_library_is_unloaded_and_loaded_again(self):
        done, _ = self.assertCounted(build("host.c"), "now", 200, plugin())
        self.assertEqual(printed(done, "still_loaded"), 0)
        self.assertEqual(self.notes, "")

    def test_only_what_is_there_can_be_found(self):
        done, _ = self.assertCounted(program("lookups.c"))
        self.assertEqual([printed(done, name) for name in ("weak", "by_name", "same_address")],
                         [0, 0, 1])

    def test_a_library_that_only_shares_the_names(self):
        done, run = self.observe(build("host.c"), "lazy,global", 1, namesake())
        self.assertEqual((printed(done, "flag"), printed(done, "sum"), run), (78, 8, None))
        self.assertRegex(self.notes, "^unrecorded\t.* has SUNDIALS' function names but tells no")

    def test_such_a_library_beside_a_real_one(self):
        self.assertCounted(build("host.c"), "lazy", 2, namesake(), plugin())

    def test_a_process_with_no_sundials(self):
        done, run = self.observe("sh", "-c", "echo out; echo error >&2; exit 3", status=3)
        self.assertEqual((done.stdout, run, self.notes), ("out\n", None, ""))

    def test_the_library_brings_in_nothing_that_a_program_may_have_its_own_copy_of(self):
        headers = subprocess.run(["objdump", "-p", PRELOAD], capture_output=True, text=True,
                                 check=True).stdout.splitlines()
        needed = {line.split()[1].partition(".")[0] for line in headers if "NEEDED" in line}
        self.assertIn("libc", needed)
        self.assertEqual({name for name in needed if not name.startswith("ld-")}
                         - {"libc", "libm", "libdl", "libpthread"}, set())
