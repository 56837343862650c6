"""What the fault tests share: the programs, built for the kind of probe in TEST_KIND.

    patched    linked with the instrumented shared libraries
    static     linked with the instrumented static ones
    preloaded  linked with a pristine build, which only the preloaded library times
"""

import functools
import json
import os
import resource
import signal
import subprocess
import tempfile
from pathlib import Path

import support

PROGRAMS = Path(__file__).resolve().parent / "programs"
KIND = os.environ["TEST_KIND"]
PREFIX = Path(os.environ["TEST_SUNDIALS"])
PRELOAD = {"LD_PRELOAD": os.environ["TEST_PRELOAD"]} if KIND == "preloaded" else {}
HANG_SECONDS = float(os.environ.get("TEST_HANG_SECONDS", 60))
BUILT = tempfile.TemporaryDirectory(prefix="suntimer-faults-")


@functools.lru_cache(maxsize=None)
def build(name, *options, compiler="gcc", packages=("cvode", "core")):
    """The path of a program. Other options give another file."""
    output = Path(tempfile.mkdtemp(dir=BUILT.name)) / name
    suffix = ".a" if KIND == "static" else ".so"
    libraries = [PREFIX / "lib" / f"libsundials_{package}{suffix}" for package in packages]
    subprocess.run([compiler, PROGRAMS / f"{name}.c", f"-I{PREFIX}/include", *options, *libraries,
                    f"-Wl,-rpath,{PREFIX}/lib", "-pthread", "-lm", "-ldl", "-o", output],
                   check=True)
    return output


def plugin(*options):
    return build("plugin", "-shared", "-fPIC", *options)


def evaluations(run):
    return sum(timer["calls"] for name, timer in run["timers"].items() if name.startswith("FEVAL"))


def counter(run, name):
    return sum(solver["counters"][name] for solver in run["solvers"])


def printed(done, name="rhs_calls"):
    """The sum of a figure over the lines that the program printed."""
    return sum(json.loads(line)[name] for line in done.stdout.splitlines())


class Case(support.Case):
    def start(self, argv, status, variables, file_size=None, **streams):
        """Like `execute`, but a hang fails soon and leaves no process."""
        def prepare():
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            if file_size is not None:
                resource.setrlimit(resource.RLIMIT_FSIZE, (file_size, file_size))

        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}
        with subprocess.Popen([str(word) for word in argv], cwd=self.folder, encoding="utf-8",
                              env=support.clean_environment(**variables), stdin=subprocess.DEVNULL,
                              start_new_session=True, preexec_fn=prepare, **streams) as child:
            try:
                out, errors = child.communicate(timeout=HANG_SECONDS)
            except subprocess.TimeoutExpired:
                os.killpg(child.pid, signal.SIGKILL)
                self.fail(f"{argv} hangs")
        self.assertEqual(child.returncode, status, errors)
        return subprocess.CompletedProcess(argv, status, out, errors)

    def timed(self, *argv, status=0, **variables):
        """Runs the program under the command. Returns the CompletedProcess and the run file."""
        (self.folder / "run.json").unlink(missing_ok=True)
        done = self.start([support.COMMAND, "run", "-o", "run.json", "--", *argv], status,
                          variables)
        self.assertTrue((self.folder / "run.json").exists(), done.stderr)
        return done, self.load("run.json")

    def alone(self, *argv, status=0, setting=None, **variables):
        """Runs the program with its probes and without the command."""
        return self.start(argv, status, {**PRELOAD, **variables}, **(setting or {}))

    def assertCounted(self, done, run, complete=True):
        self.assertEqual(evaluations(run), printed(done))
        self.assertEqual(run.get("complete", True), complete)
