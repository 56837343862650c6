"""Which probes each process gets: its own SUNDIALS decides, and is never exchanged."""

import os
import re
import shutil

import support
from runs import FIXED_PATH, Case, objects, step_to_load, variant

PATCHED = ["--probes", "patched"]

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


class OwnLibraries(Case):
    def test_each_kind_of_run_path(self):
        for build, probes in (("instrumented", "patched"), ("pristine", "preloaded")):
            for path in ("-Wl,--enable-new-dtags", FIXED_PATH):
                self.assertTimed(self.build(variant(build), path=path), probes=probes)
                self.assertTimed(*self.plugin(variant(build), path=path), probes=probes)

    def test_each_value_of_the_option(self):
        for value in ("auto", "preloaded", " Patched"):
            self.assertTimed(self.build(self.sundials), options=["--probes", value])
        for value in ("auto", "preloaded"):
            self.assertTimed(self.build(variant("pristine")), options=["--probes", value],
                             probes="preloaded")

    def test_the_library_that_is_asked_for_is_loaded(self):
        locate = self.compile(LOCATE, "locate", "-ldl")
        library = next(variant("pristine").glob("lib/libsundials_cvode.so.?"))
        for asked in (library.name, library):
            done = self.run_(locate, asked, LD_LIBRARY_PATH=library.parent)
            self.assertEqual(done.stdout, f"{library}\n" * 2)

    def test_each_process_decides(self):
        self.build(variant("pristine"))
        self.assertTimed(self.script(f'./model; LD_LIBRARY_PATH="{self.prefix}/lib" ./model'),
                         probes="mixed")

    def test_the_probes_of_another_release_of_suntimer_count_once(self):
        symbols = self.execute("nm", "-D", self.sundials / "lib/libsundials_core.so").stdout
        renamed = [f"--redefine-sym={stem}{version}={stem}0"
                   for stem, version in re.findall(r"(SUNTimer_\w+_v)(\d+)", symbols)]
        for target in ("core", "cvode"):
            self.execute("ld", "-r", *objects(self.sundials, target), "-o", "all.o")
            self.execute("objcopy", *renamed, "all.o")
            libraries = self.relink(self.sundials, target, inputs=["all.o"])
        done = self.run_(self.build(self.sundials), options=PATCHED, LD_LIBRARY_PATH=libraries)
        self.assertCounted(done.stdout)
        self.assertRegex(done.stderr, "another release of suntimer.*install it again")

    def test_the_command_in_the_build_folder(self):
        self.command = support.COMMAND
        self.assertTimed(self.build(variant("pristine"), path=FIXED_PATH), probes="preloaded")

    def test_without_the_preload_library(self):
        os.rename(self.prefix / "libexec", self.prefix / "gone")
        done = self.run_(self.build(self.sundials))
        self.assertCounted(done.stdout)
        self.assertIn("no preload library", done.stderr)
        self.run_("./model", options=["--probes", "preloaded"], status=2)


class PatchesDemanded(Case):
    def test_the_step_that_a_refusal_gives(self):
        model, plugin = self.build(variant("pristine")), self.plugin(variant("pristine"))
        for command in ([model], ["env", model], [self.script("./model; ./model; exit 0")], plugin):
            refusal = self.assertNeedsPatches(command, f"{variant('pristine')}/lib/")
            self.assertTimed(*command, options=PATCHED, **step_to_load(refusal, self.sundials))

    def test_a_fixed_run_path_gives_way_to_preloading_or_a_new_link(self):
        model = self.build(variant("pristine"), path=FIXED_PATH)
        self.assertNeedsPatches([model], "DT_RPATH", LD_LIBRARY_PATH=self.prefix / "lib")
        libraries = [f"{self.sundials}/lib/libsundials_{name}.so" for name in ("cvode", "core")]
        self.assertTimed("env", model, options=PATCHED, LD_PRELOAD=" ".join(libraries))
        self.assertTimed(self.build(self.sundials, path=FIXED_PATH), options=PATCHED)

    def test_a_run_inside_a_run_has_its_own_choice(self):
        done = self.run_(self.command, "run", "-o", "inner.json", self.build(variant("pristine")),
                         options=PATCHED)
        self.assertCounted(done.stdout, "preloaded", "inner.json")

    def test_each_configuration_of_a_sweep_is_checked(self):
        self.build(self.sundials, output="first")
        self.build(variant("pristine"), output="second")
        line = self.sweep_line("-L", "p", "first,second", "./{p}")
        self.execute(*line)
        for name, probes in (("first", "patched"), ("second", "preloaded")):
            self.assertCounted((self.folder / f"runs/p={name}/stdout.log").read_text(), probes,
                               f"runs/p={name}/002.json")
        shutil.rmtree(self.folder / "runs")
        done = self.execute(*line[:2], *PATCHED, *line[2:], status=None)
        self.assertNotEqual(done.returncode, 0)
        self.assertIn("lacks the patches", " ".join((done.stdout + done.stderr).split()))
        self.assertEqual((self.folder / "runs/p=second/stdout.log").read_text(), "")
