"""`suntimer run` on programs that are linked with the pristine build of the same release."""

import os
import re
import shutil
import signal
import subprocess

import support
from runs import HEADER, Case, variant

PRISTINE = variant("pristine")


class WithPristine(Case):
    def setUp(self):
        super().setUp()
        self.install(variant("instrumented"))

    def other(self, old="", new=""):
        """A copy of the pristine build whose header tells of another."""
        prefix = self.folder / "other"
        shutil.rmtree(prefix, ignore_errors=True)
        shutil.copytree(PRISTINE / "lib", prefix / "lib", symlinks=True)
        if old:
            text, count = re.subn("(?m)^#define " + old, "#define " + new,
                                  (PRISTINE / HEADER).read_text())
            self.assertEqual(count, 1)
            (prefix / HEADER).parent.mkdir(parents=True)
            (prefix / HEADER).write_text(text)
        return prefix / "lib"


class Timing(WithPristine):
    def test_linked_program(self):
        model = self.build(PRISTINE)
        before = set(os.listdir(self.folder))
        self.assertNotIn("suntimer:", self.assertTimed(model, TMPDIR=self.folder).stderr)
        self.assertEqual(set(os.listdir(self.folder)), before | {"run.json"})

        done = self.execute(self.command, "run", model, "3", status=3, SUNTIMER_OUTPUT="own.json")
        self.assertIn("FEVAL", done.stderr)
        self.assertIn("FEVAL", self.load("own.json")["timers"])

    def test_dlopen(self):
        self.assertNotIn("suntimer:", self.assertTimed(*self.plugin(PRISTINE)).stderr)

    def test_program_with_a_sanitizer(self):
        self.build(PRISTINE, "-fsanitize=address")
        self.assertTimed(self.script("./model"))

    def test_children_add_up(self):
        self.build(PRISTINE)
        self.assertTimed(self.script('./model & ./model; wait; here=$PWD; cd /; "$here/model"'))
        self.assertEqual(self.load("run.json")["timers"]["CVode"]["calls"], 3)

    def test_no_header_is_said_once(self):
        self.build(PRISTINE, path=None)
        done = self.assertTimed(self.script("./model; ./model"), LD_LIBRARY_PATH=self.other())
        self.assertEqual(done.stderr.count("no sundials_config.h to compare"), 1, done.stderr)
        self.assertIn("not on the loader's path", self.run_("./model").stderr)

    def test_fixed_run_path(self):
        model = self.build(PRISTINE, path="-Wl,--disable-new-dtags")
        self.assertNothing([model], f"{PRISTINE}/lib is not replaced", "fixed run path")

    def test_static_link(self):
        # The variants have no archives, but their objects are there.
        objects = [path for part in ("cvode", "sundials", "nvector/serial", "sunmatrix",
                                     "sunlinsol", "sunnonlinsol")
                   for path in (PRISTINE.parent / "build/src" / part).rglob("*.o")]
        self.execute("ar", "qcs", "libsundials.a", *objects)
        for options in ([], ["-static"]):
            self.execute("gcc", support.SOURCE / "tests/run/model.c", f"-I{PRISTINE}/include",
                         *options, "libsundials.a", "-lm", "-o", "model")
            self.assertNothing(["./model"], "static link")

    def test_no_solve(self):
        self.assertNothing([self.build(PRISTINE), "-1"], "no solver")


class Mismatch(WithPristine):
    def test_each_setting(self):
        model = self.build(PRISTINE)
        for old, new, words in (
                ("SUNDIALS_DOUBLE_PRECISION 1", "SUNDIALS_EXTENDED_PRECISION 1\r",
                 ["extended precision, not double", "-DSUNDIALS_PRECISION=extended"]),
                ("SUNDIALS_INT64_T 1", "SUNDIALS_INT32_T 1",
                 ["index size 32, not 64", "-DSUNDIALS_INDEX_SIZE=32"]),
                ("SUNDIALS_MPI_ENABLED 0", "SUNDIALS_MPI_ENABLED 1", ["MPI on", "-DENABLE_MPI=ON"]),
                ('SUNDIALS_VERSION ".*"', 'SUNDIALS_VERSION "7.9.9"',
                 ["release 7.9.9", "SUNDIALS_SOURCE="])):
            self.assertMismatch([model], *words, f"other/{HEADER}",
                                LD_LIBRARY_PATH=self.other(old, new))

    def test_hidden_program(self):
        libraries = self.other("SUNDIALS_INT64_T 1", "SUNDIALS_INT32_T 1")
        self.build(PRISTINE, f"-Wl,-rpath,{libraries}")
        plugin = self.plugin(PRISTINE, path=f"-Wl,--enable-new-dtags,-rpath,{libraries}")
        name = max(path.name for path in libraries.glob("libsundials_cvode.so.?"))
        for command in (["env", "./model"], [self.script("./model; ./model; exit 0")], plugin):
            self.assertMismatch(command, "index size 32")
        self.assertMismatch(["./host", "libsundials_absent.so", name], "index size 32",
                            LD_LIBRARY_PATH=libraries)

    def test_command_in_the_build_folder_has_the_guard(self):
        if (support.BUILD / "tools/run-prefix/lib").resolve() != variant("instrumented") / "lib":
            self.skipTest("the project is configured with another SUNDIALS")
        self.command = support.COMMAND
        self.assertMismatch(self.plugin(PRISTINE), "index size 32",
                            LD_LIBRARY_PATH=self.other("SUNDIALS_INT64_T 1", "SUNDIALS_INT32_T 1"))

    def test_release_in_the_file_name(self):
        libraries = self.other()
        link, = libraries.glob("libsundials_cvode.so.?")
        link.resolve().rename(f"{link}.99.0")
        link.unlink()
        link.symlink_to(f"{link}.99.0")
        self.assertMismatch([self.build(PRISTINE)], "another release", LD_LIBRARY_PATH=libraries)


class Process(WithPristine):
    def test_status_and_streams(self):
        self.run_("sh", "-c", "exit 7", status=7)
        done = self.run_("sh", "-c", "kill -KILL $$", status=128 + signal.SIGKILL)
        self.assertIn("signal 9", done.stderr)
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

    def test_bad_usage_starts_nothing(self):
        self.assertRefused(["run"], "--help")
        for output, word in (("run.pdf", "format"), ("absent/run.json", "cannot write")):
            self.assertRefused(["run", "-o", output, "touch", "ran"], output, word)
        self.assertFalse((self.folder / "ran").exists())
        self.assertIn("cannot start ./absent", self.run_("./absent", status=2).stderr)

    def test_command_without_libraries(self):
        (self.folder / "opt/lib").unlink()
        self.assertIn("no library is replaced",
                      self.assertTimed(self.build(variant("instrumented"))).stderr)
