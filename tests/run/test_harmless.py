"""What the command puts into the environment harms no kind of program."""

import platform
import shutil
import tempfile
from pathlib import Path

from runs import Case, with_both_probes

LIBC_32 = Path("/lib32/libc.so.6")

# The smallest stack that a thread can have still suffices.
SMALL_THREAD = """#include <limits.h>
#include <pthread.h>
static void* nothing(void* unused) { return unused; }
int main(void) {
  pthread_t thread;
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, PTHREAD_STACK_MIN);
  return pthread_create(&thread, &small, nothing, 0) || pthread_join(thread, 0);
}"""


class Programs(Case):
    def assertUnharmed(self, *command, status=0):
        plain = self.execute(*command, status=status)
        done = self.run_(*command, status=status)
        self.assertEqual(done.stdout, plain.stdout)
        self.assertEqual(done.stderr.splitlines()[:-1], plain.stderr.splitlines())

    @with_both_probes
    def test_sanitizers(self):
        for sanitizer in ("address", "thread", "leak"):
            with self.subTest(sanitizer):
                model = self.build(self.sundials, f"-fsanitize={sanitizer}")
                if sanitizer != "address" and self.execute(model, status=None).returncode:
                    self.skipTest("this sanitizer does not run on this kernel")
                self.assertTimed(model)
                self.assertTimed(self.script("ASAN_OPTIONS=verbosity=0 ./model"))

    def test_a_program_with_its_own_defaults_for_a_sanitizer(self):
        self.assertUnharmed(self.compile(
            'const char* __asan_default_options(void) { return ""; } int main(void) {}', "own",
            "-fsanitize=address"))

    def test_a_library_with_much_thread_local_data(self):
        self.compile('#include <stdio.h>\n__thread char big[100000];\n'
                     '__attribute__((constructor)) void greet(void) { dprintf(1, "once\\n"); }',
                     "big.so", "-shared", "-fPIC")
        self.compile('#include <stdio.h>\nextern __thread char big[];\nint main(int n, char** v) {'
                     'for (int i = 0; i < n; i++) printf("<%s>\\n", v[i]); return big[7] + 3; }',
                     "user", "./big.so")
        self.assertUnharmed("./user", "", "a b", "", status=3)

    def test_a_thread_with_the_smallest_stack(self):
        self.assertUnharmed(self.compile(SMALL_THREAD, "small", "-pthread"))

    def test_a_static_program(self):
        self.assertUnharmed(self.compile("int main(void) { return 4; }", "static", "-static"),
                            status=4)

    def test_a_32_bit_program(self):
        if platform.machine() != "x86_64" or not LIBC_32.exists():
            self.skipTest("no 32-bit C library")
        narrow = self.compile('int puts(const char*); void exit(int);\n'
                              'void _start(void) { puts("narrow"); exit(3); }', "narrow", "-m32",
                              "-nostdlib", LIBC_32)
        self.assertUnharmed(narrow, status=3)

    @with_both_probes
    def test_valgrind(self):
        if not shutil.which("valgrind"):
            self.skipTest("no Valgrind")
        self.assertTimed("valgrind", "-q", "--error-exitcode=9", self.build(self.sundials))

    def test_the_user_s_own_preload_library(self):
        self.compile('#include <stdio.h>\nint puts(const char* s) { return printf("mine\\n"); }',
                     "mine.so", "-shared", "-fPIC", "-fno-builtin")
        greet = self.compile('int puts(const char*); int main(void) { puts(""); }', "greet")
        done = self.run_(greet, LD_PRELOAD="./mine.so", ASAN_OPTIONS="verify_asan_link_order=0")
        self.assertEqual(done.stdout, "mine\n")

    @with_both_probes
    def test_odd_characters_in_the_prefix_and_the_temporary_folder(self):
        odd = self.folder / "a: $ORIGIN;b"
        self.prefix.rename(odd)
        self.command = odd / "bin/suntimer"
        with tempfile.TemporaryDirectory(prefix="suntimer test, 100% ") as temporary:
            self.assertTimed(self.build(self.sundials), TMPDIR=temporary)
            self.assertTimed("./model", options=["--shared-folder", temporary])
