"""When nothing is recorded, one line names the cause that was found."""

import signal
import sys

from runs import HERE, Case, variant, with_both_probes


class Causes(Case):
    def link_statically(self, output, *options):
        # The variants have no archives, but their objects are there.
        objects = [path for part in ("cvode", "sundials", "nvector/serial", "sunmatrix",
                                     "sunlinsol", "sunnonlinsol")
                   for path in (variant("pristine").parent / "build/src" / part).rglob("*.o")]
        self.execute("ar", "qcs", "sundials.a", *objects)
        self.execute("gcc", HERE / "model.c", f"-I{variant('pristine')}/include", *options,
                     "sundials.a", "-lm", "-s", "-Wl,--exclude-libs,ALL", "-o", output)

    def test_a_static_copy(self):
        self.link_statically("model")
        self.assertNothing([self.script("./model")], "/model holds a static copy")
        self.link_statically("wheel.so", "-shared", "-fPIC")
        self.execute("gcc", HERE / "host.c", "-ldl", "-o", "host")
        self.assertNothing(["./host", "./wheel.so"], "/wheel.so holds a static copy")

    def test_the_command_for_stacks_can_be_pasted(self):
        self.link_statically("model")
        script = "true\n./model # it's \u00e9\u009b"
        advice = self.suntimer("run", "--", "sh", "-c", script).stderr
        words = advice.partition("suntimer run --stacks -- ")[2].strip()
        self.assertEqual(self.execute("bash", "-c", f"printf '%s|' {words}").stdout,
                         f"sh|-c|{script}|")

    def test_a_static_program(self):
        self.link_statically("model", "-static")
        for command in (["./model"], ["sh", "-c", "true;./model >&1"]):
            self.assertNothing(command, "/model holds a static copy")

    @with_both_probes
    def test_no_solver_is_called(self):
        self.assertNothing([self.build(self.sundials), "-1"], "no solver was called")

    def test_no_sundials(self):
        for command in (["sh", "-c", "ls /; exit"], [self.command, "--version"]):
            self.assertNothing(command, "no process was seen to load SUNDIALS")

    @with_both_probes
    def test_libraries_off_the_loader_s_path(self):
        self.build(self.sundials, path=None)
        self.build(self.sundials, "-shared", "-fPIC", output="model.so", path=None)
        if self.execute("./model", status=None).returncode == 0:
            self.skipTest("this system has a SUNDIALS of that release")
        python = [sys.executable, "-c", "import ctypes; ctypes.CDLL('./model.so').solve()"]
        for command, status in ((["./model"], 127), ([self.script("./model")], 127), (python, 1)):
            done = self.run_(*command, status=status)
            self.assertRegex(done.stderr, r"libsundials_.*\nsuntimer: .*to LD_LIBRARY_PATH\n\Z")
            self.assertTimed(*command, LD_LIBRARY_PATH=self.sundials / "lib")
        done = self.execute(*self.sweep_line("./model"), status=1)
        self.assertEqual(done.stderr.count("to LD_LIBRARY_PATH"), 1, done.stderr)

    @with_both_probes
    def test_recording_is_off(self):
        self.assertNothing([self.build(self.sundials)], "SUNTIMER_ENABLE", SUNTIMER_ENABLE="Off ")

    def test_a_killed_program(self):
        done = self.run_("sh", "-c", "kill -KILL $$", status=128 + signal.SIGKILL)
        self.assertRegex(done.stderr, r"\Asuntimer: nothing was recorded.*signal 9.*\n\Z")
