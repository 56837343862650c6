"""When nothing is recorded, one line names the cause that was found."""

import signal

from runs import HERE, WithPristine, with_both_probes


class Causes(WithPristine):
    def link_statically(self, output, *options):
        # The variants have no archives, but their objects are there.
        objects = [path for part in ("cvode", "sundials", "nvector/serial", "sunmatrix",
                                     "sunlinsol", "sunnonlinsol")
                   for path in (self.pristine.parent / "build/src" / part).rglob("*.o")]
        self.execute("ar", "qcs", "sundials.a", *objects)
        self.execute("gcc", HERE / "model.c", f"-I{self.pristine}/include", *options, "sundials.a",
                     "-lm", "-s", "-Wl,--exclude-libs,ALL", "-o", output)

    @with_both_probes
    def test_a_static_copy(self):
        self.link_statically("model")
        self.assertNothing([self.script("./model")], "/model holds a static copy")
        self.link_statically("wheel.so", "-shared", "-fPIC")
        self.execute("gcc", HERE / "host.c", "-ldl", "-o", "host")
        self.assertNothing(["./host", "./wheel.so"], "/wheel.so holds a static copy")

    def test_a_static_program(self):
        self.link_statically("model", "-static")
        for command in (["./model"], ["sh", "-c", "true;./model >&1"]):
            self.assertNothing(command, "/model holds a static copy")

    @with_both_probes
    def test_no_solver_is_called(self):
        self.assertNothing([self.build(self.pristine), "-1"], "no solver was called")

    @with_both_probes
    def test_no_sundials(self):
        for command in (["sh", "-c", "ls /; exit"], [self.command, "--version"]):
            self.assertNothing(command, "no process was seen to load SUNDIALS")

    @with_both_probes
    def test_recording_is_off(self):
        self.assertNothing([self.build(self.pristine)], "SUNTIMER_ENABLE", SUNTIMER_ENABLE="Off ")

    def test_a_killed_program(self):
        done = self.run_("sh", "-c", "kill -KILL $$", status=128 + signal.SIGKILL)
        self.assertRegex(done.stderr, r"\Asuntimer: nothing was recorded.*signal 9.*\n\Z")
