"""Which probes each process gets."""

import os
import shutil
import struct

import support
from runs import FIXED_PATH, Case, WithPristine, variant

NARROW = ("SUNDIALS_INT64_T 1", "SUNDIALS_INT32_T 1")

# Prints the file that holds a function of CVODE, twice, and unloads it in between.
LOCATE = """#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
int main(int argc, char** argv) {
  for (int i = 0; i < 2; i++) {
    Dl_info found;
    void* library = dlopen(argv[1], RTLD_NOW);
    if (!library || !dladdr(dlsym(library, "CVodeGetDky"), &found)) return 1;
    puts(found.dli_fname);
    dlclose(library);
  }
}"""


def fix_run_path(library):
    """Makes a library's DT_RUNPATH a DT_RPATH, as some linkers write it. Returns how many."""
    data = bytearray(library.read_bytes())
    table, = struct.unpack_from("<Q", data, 32)
    count, = struct.unpack_from("<H", data, 56)
    segments = [struct.unpack_from("<IIQQQQ", data, table + 56 * i) for i in range(count)]
    (start, size), = [(segment[2], segment[5]) for segment in segments if segment[0] == 2]
    places = [at for at in range(start, start + size, 16) if data[at:at + 8] == b"\x1d" + bytes(7)]
    for at in places:
        data[at] = 15
    library.write_bytes(data)
    return len(places)


class Patched(WithPristine):
    def test_each_kind_of_run_path(self):
        for path in ("-Wl,--enable-new-dtags", FIXED_PATH):
            self.assertTimed(self.build(self.pristine, path=path))
            self.assertTimed(*self.plugin(self.pristine, path=path))

    def test_a_script_with_a_library_path_of_its_own(self):
        self.build(self.pristine, path=None)
        self.assertTimed(self.script(f'LD_LIBRARY_PATH="{self.pristine}/lib" ./model'))

    def test_libraries_without_a_header(self):
        self.assertTimed(self.build(self.pristine, path=None), LD_LIBRARY_PATH=self.other())

    def test_a_program_that_finds_no_sundials_is_warned_once(self):
        self.build(self.pristine, path=None)
        if self.execute("./model", status=None).returncode == 0:
            self.skipTest("this system has a SUNDIALS of that release")
        done = self.run_(self.script("./model; ./model"))
        self.assertCounted(done.stdout)
        self.assertEqual(done.stderr.count("not on the loader's path"), 1, done.stderr)

    def test_the_loader_names_the_file_that_it_has_loaded(self):
        locate = self.compile(LOCATE, "locate", "-ldl")
        name = max(path.name for path in self.pristine.glob("lib/libsundials_cvode.so.?"))
        for asked in (name, self.pristine / "lib" / name):
            done = self.run_(locate, asked, LD_LIBRARY_PATH=self.pristine / "lib")
            self.assertEqual(done.stdout, f"{variant('instrumented')}/lib/{name}\n" * 2)

    def test_an_instrumented_build_of_the_program_s_own_stays(self):
        own = self.folder / "own"
        for folder in ("lib", "include"):
            shutil.copytree(variant("instrumented") / folder, own / folder, symlinks=True)
        self.assertTimed(self.build(own), options=["--probes", " Patched"])
        done = self.run_(self.compile(LOCATE, "locate", "-ldl"), own / "lib/libsundials_cvode.so")
        self.assertEqual(done.stdout, f"{own}/lib/libsundials_cvode.so\n" * 2)

    def test_a_build_with_the_probes_of_another_suntimer_is_replaced(self):
        libraries = self.other("SUNDIALS_INT64_T 1",
                               "SUNDIALS_INT64_T 1\n#define SUNDIALS_USE_INSTRUMENTATION")
        self.assertTimed(self.build(self.pristine), LD_LIBRARY_PATH=libraries)

    def test_a_run_inside_a_run_has_its_own_choice(self):
        done = self.run_(self.command, "run", "--probes", "preloaded", "-o", "inner.json",
                         self.build(self.pristine))
        self.assertCounted(done.stdout, "preloaded", "inner.json")

    def test_the_command_in_the_build_folder(self):
        if (support.BUILD / "tools/run-prefix/lib").resolve() != variant("instrumented") / "lib":
            self.skipTest("the project is configured with another SUNDIALS")
        self.command = support.COMMAND
        self.assertTimed(self.build(self.pristine, path=FIXED_PATH))


class Mismatch(WithPristine):
    def test_each_setting(self):
        model = self.build(self.pristine)
        for old, new, words in (
                ("SUNDIALS_DOUBLE_PRECISION 1", "SUNDIALS_EXTENDED_PRECISION 1\r",
                 ["extended precision, not double", "-DSUNDIALS_PRECISION=extended"]),
                (*NARROW, ["index size 32, not 64", "-DSUNDIALS_INDEX_SIZE=32"]),
                ("SUNDIALS_MPI_ENABLED 0", "SUNDIALS_MPI_ENABLED 1", ["MPI on", "-DENABLE_MPI=ON"]),
                ('SUNDIALS_VERSION ".*"', 'SUNDIALS_VERSION "7.9.9"',
                 ["release 7.9.9", "SUNDIALS_VERSION=7.9.9"])):
            libraries = self.other(old, new)
            self.assertMismatch([model], *words, str(libraries), LD_LIBRARY_PATH=libraries)
            self.assertTimed(model, probes="preloaded", LD_LIBRARY_PATH=libraries)

    def test_hidden_program(self):
        libraries = self.other(*NARROW)
        self.build(self.pristine, f"-Wl,-rpath,{libraries}", path=FIXED_PATH)
        plugin = self.plugin(self.pristine, path=f"-Wl,--enable-new-dtags,-rpath,{libraries}")
        for command in (["env", "./model"], [self.script("./model; ./model; exit 0")], plugin):
            self.assertMismatch(command, "index size 32")
            self.assertTimed(*command, probes="preloaded")

    def test_each_process_decides(self):
        self.build(self.pristine)
        self.assertTimed(self.script(f'./model; LD_LIBRARY_PATH="{self.other(*NARROW)}" ./model'),
                         probes="mixed")

    def test_each_configuration_of_a_sweep_is_checked(self):
        self.build(variant("instrumented"), output="first")
        self.build(self.pristine, output="second")
        self.build(self.pristine, f"-Wl,-rpath,{self.other(*NARROW)}", output="third")
        line = self.sweep_line("-L", "p", "first,second,third", "./{p}")
        self.execute(*line)
        for name, probes in (("first", "patched"), ("second", "patched"), ("third", "preloaded")):
            self.assertCounted((self.folder / f"runs/p={name}/stdout.log").read_text(), probes,
                               f"runs/p={name}/002.json")
        shutil.rmtree(self.folder / "runs")
        done = self.execute(*line[:2], "--probes", "patched", *line[2:], status=None)
        self.assertNotEqual(done.returncode, 0)
        self.assertIn("index size 32", done.stdout + done.stderr)
        self.assertEqual((self.folder / "runs/p=third/stdout.log").read_text(), "")

    def test_our_libraries_with_a_fixed_run_path(self):
        for folder in ("lib", "include"):
            (self.prefix / folder).unlink()
            shutil.copytree(variant("instrumented") / folder, self.prefix / folder, symlinks=True)
        self.assertTrue(sum(map(fix_run_path, self.prefix.glob("lib/libsundials_*.so.*.*"))))
        plugin = self.plugin(self.pristine)
        self.assertTimed(*plugin)
        self.assertTimed(*plugin, probes="preloaded", LD_LIBRARY_PATH=self.other(*NARROW))

    def test_release_in_the_file_name(self):
        libraries = self.other("SUNDIALS_INT64_T 1", "SUNDIALS_INT64_T 1")
        link, = libraries.glob("libsundials_cvode.so.?")
        link.resolve().rename(f"{link}.99.0")
        link.unlink()
        link.symlink_to(f"{link}.99.0")
        self.assertMismatch([self.build(self.pristine)], "another release",
                            LD_LIBRARY_PATH=libraries)


class WithoutPatchedLibraries(Case):
    def test_programs_get_the_probes_that_there_are(self):
        self.install(None)
        self.assertTimed(self.build(variant("instrumented")), options=["--probes", "patched"])
        self.assertTimed(self.build(variant("pristine")), probes="preloaded")
        self.assertMismatch(["./model"], "no patched twin", "make install")

    def test_without_the_preload_library(self):
        self.install(None)
        os.rename(self.prefix / "libexec", self.prefix / "gone")
        done = self.run_(self.build(variant("instrumented")))
        self.assertCounted(done.stdout)
        self.assertIn("no preload library", done.stderr)
        self.run_("./model", options=["--probes", "preloaded"], status=2)
