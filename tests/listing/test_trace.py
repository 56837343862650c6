"""Statement traces against paths that are worked out by hand, with the compiler in TEST_CC."""

import os
import re
import signal
import subprocess
import tempfile
from itertools import groupby

import support
from listings import CC, CLANG, Case

TRACE = ["-g", "-fsanitize-coverage=" + ("bb,no-prune," if CLANG else "") + "trace-pc"]
TRACER = support.SOURCE / "tracer"
OFF = "# tracing was off"


def path_of(n):
    """The blocks that steps(n) goes through, but for the heads of its loop and of itself."""
    if n < 3:
        return ["early"]
    return ["begin"] + ["test", "add"] * min(n, 6) + (["test", "jump"] if n > 6 else ["through"])


def steps_in(tags):
    """What path_of names. The compilers differ in how many blocks they give one line."""
    kept = (tag for tag, _ in groupby(tags))
    return [tag for tag in kept if tag in (OFF, "early", "begin", "test", "add", "jump", "through")]


class Traced(Case):
    @classmethod
    def setUpClass(cls):
        # The build's own library may need a sanitizer's runtime, which these programs lack.
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.library = os.path.join(folder.name, "libsuntimer_trace.a")
        subprocess.run([CC, "-c", "-fPIC", "-D_GNU_SOURCE", f"-I{TRACER}/include",
                        *TRACER.glob("*.c")], cwd=folder.name, check=True)
        subprocess.run(["ar", "rcs", cls.library, *os.listdir(folder.name)], cwd=folder.name,
                       check=True)

    def build(self, *arguments, output="model"):
        """Compiles the .c files for tracing, and links them with the other arguments."""
        sources = [word for word in arguments if word.endswith(".c")]
        self.execute(CC, *TRACE, "-fPIC", f"-I{TRACER}/include", "-c", *sources)
        self.execute(CC, *(re.sub(r"\.c$", ".o", word) for word in arguments), self.library,
                     "-pthread", "-ldl", "-o", output)

    def flow(self, *options, **variables):
        self.build(*self.sources("flow.c", "steps.c"), *options)
        return self.execute("./model", **variables)

    def assertFlow(self, tags):
        self.assertEqual(steps_in(tags), [tag for n in range(10) for tag in path_of(n)])
        self.assertEqual(tags.count("late"), 7)
        self.assertNotIn("never", tags)

    def test_two_files_and_two_executions(self):
        self.assertEqual(self.flow().stderr, "")
        self.execute("./model")
        first, second = self.trace().values()
        self.assertFlow(first)
        self.assertEqual(first, second)
        text = self.suntimer("trace").stdout
        self.assertRegex(text, r"\nsteps.c:9-10 +for \(int i = 0; i < n; i\+\+\) {")
        self.suntimer("trace", "-o", "out.txt")
        self.assertEqual((self.folder / "out.txt").read_text(), text)
        self.assertRefused(["trace", "-o", "a.txt", "-o", "b.txt"], "-o once")

    def test_fixed_addresses_and_shared_objects(self):
        self.flow("-no-pie", SUNTIMER_STATEMENTS="fixed")
        self.assertFlow(*self.trace("fixed").values())
        self.build("steps.c", "-shared", output="libsteps.so")
        self.build("flow.c", "-L.", "-lsteps", "-Wl,-rpath,$ORIGIN")
        self.execute("./model")
        self.assertFlow(*self.trace().values())

    def test_libraries_that_come_and_go(self):
        for name in ("one", "two"):
            self.build(self.write(f"{name}.c", f"int f(void) {{ return 0; /* {name} */ }}\n"),
                       "-shared", output=f"{name}.so")
        self.build(self.write("host.c", """#include <dlfcn.h>
int main(int argc, char** argv) {
  for (int i = 1; i < argc; i++) {
    void* library = dlopen(argv[i], RTLD_NOW);
    ((int (*)(void))dlsym(library, "f"))();
    dlclose(library);
  }
}
"""), "-rdynamic")
        self.execute("./model", "./one.so", "./two.so", "./one.so")
        tags, = self.trace().values()
        self.assertEqual([tag for tag, _ in groupby(tags)], ["one", "two", "one"])

    def test_limit(self):
        self.flow(SUNTIMER_STATEMENTS_FIRST=" 2 ")
        (heading, tags), = self.trace().items()
        self.assertIn("up to 2 times", heading)
        self.assertEqual([tags.count(tag) for tag in ("early", "begin", "add", "through", "late")],
                         [2] * 5)
        self.assertNotRegex(self.suntimer("trace").stdout, r"\.c:\d+-")

    def test_off_and_on_without_sundials(self):
        self.build(*self.sources("switch.c", "steps.c"))
        self.execute("./model")
        self.assertEqual(steps_in(*self.trace().values()), ["early", OFF, "early"])

    def test_crash(self):
        self.build(*self.sources("steps.c"), self.write("crash.c", """#include <signal.h>
int steps(int n);
int main(void) { steps(4); raise(SIGKILL); return steps(0); }
"""))
        self.execute("./model", status=-signal.SIGKILL)
        self.assertEqual(steps_in(*self.trace().values()), path_of(4))

    def test_size_cap(self):
        self.build(self.write("long.c", "int main(void) {\n  volatile int k = 0;\n"
                              "  while (k < 1000000) k++;\n  return 7;\n}\n"))
        for _ in range(2):
            message = self.execute("./model", status=7, SUNTIMER_STATEMENTS_MB=1).stderr
            self.assertRegex(message, r"\A[^\n]*size cap.*SUNTIMER_STATEMENTS_MB.*\n\Z")
        self.assertEqual((self.folder / "suntimer.trace").stat().st_size, 1 << 20)
        self.assertRegex(self.suntimer("trace").stdout.splitlines()[-1], "could not grow")

    def test_bad_settings_lose_nothing(self):
        self.assertRegex(self.flow(SUNTIMER_STATEMENTS_FIRST="2x").stderr,
                         r"\A[^\n]*SUNTIMER_STATEMENTS_FIRST.*from 1 to \d+\n\Z")
        self.assertFlow(*self.trace().values())
        source = (self.folder / "flow.c").read_bytes()
        message = self.execute("./model", SUNTIMER_STATEMENTS="flow.c").stderr
        self.assertIn("something else", message)
        self.assertEqual((self.folder / "flow.c").read_bytes(), source)
        self.assertIn("No such file", self.execute("./model", SUNTIMER_STATEMENTS="no/t").stderr)

    def test_bad_input(self):
        self.assertRefused(["trace"], "suntimer.trace", "-fsanitize-coverage=trace-pc")
        self.flow()
        self.assertRefused(["trace", "model"], "not a statement trace")
        data = (self.folder / "suntimer.trace").read_bytes()
        self.assertRefused(["trace", self.write("short", data[:1000])], "cut short")
        self.assertRefused(["trace", self.write("bad", data[:32] + b"\xff" * (len(data) - 32))],
                           "damaged")
        self.assertIn("binutils", self.suntimer("trace", status=2, PATH=self.folder).stderr)

        self.build("flow.c", "steps.c", "-s")
        self.assertRefused(["trace"], "model was built again")
        self.execute("./model", SUNTIMER_STATEMENTS="stripped")
        self.assertRefused(["trace", "stripped"], "no line numbers", "-g")

        self.flow()
        self.assertIn("1 execution is left out", self.suntimer("trace").stderr)
        self.assertFlow(*self.trace().values())
        self.edit("steps.c")
        self.assertRefused(["trace"], "steps.c has changed")
