"""pip's wheel in a fresh environment, with Cantera, Myokit, IPython and a Jupyter kernel.

ci/conda gives the wheel in TEST_WHEEL, and an environment with those packages in TEST_SUNDIALS.
"""

import json
import os
import re
import shutil
import subprocess
import tempfile
import textwrap
from pathlib import Path

from preloading import PREFIX, counter, plugin
from support import SOURCE, Case

IGNITION = """
import cantera
def ignite():
    gas = cantera.Solution("h2o2.yaml")
    gas.TPX = 1000, cantera.one_atm, "H2:2, O2:1, N2:4"
    reactor = cantera.IdealGasReactor(gas, clone=False)
    network = cantera.ReactorNet([reactor])
    network.advance(1e-3)
    return round(reactor.T), network.solver_stats["steps"]
"""


def setUpModule():
    global ENVIRONMENT, BIN
    ENVIRONMENT = tempfile.TemporaryDirectory(prefix="suntimer environment ")
    BIN = Path(ENVIRONMENT.name, "bin")
    subprocess.run([PREFIX / "bin" / "python", "-m", "venv", "--system-site-packages",
                    "--without-pip", ENVIRONMENT.name], check=True)
    subprocess.run([BIN / "python", "-m", "pip", "install", "--quiet", "--no-index",
                    "--root-user-action=ignore", os.environ["TEST_WHEEL"]], check=True)


def tearDownModule():
    ENVIRONMENT.cleanup()


class Wheel(Case):
    def installed(self, program, *arguments, **variables):
        return self.execute(BIN / program, *arguments, PYTHONPATH=Path(__file__).parent,
                            PYTHONDONTWRITEBYTECODE=1, IPYTHONDIR=self.folder / "ipython",
                            JUPYTER_RUNTIME_DIR=self.folder, **variables)

    def python(self, *parts, **variables):
        return self.installed("python", "-c", "\n".join(map(textwrap.dedent, parts)), **variables)

    def test_the_command_and_the_module_are_of_one_release(self):
        shown = self.python("import importlib.metadata as m, importlib.resources as r",
                            "assert (r.files('suntimer') / 'py.typed').is_file()",
                            "print('suntimer', m.version('suntimer'))")
        self.assertEqual(shown.stdout, self.installed("suntimer", "--version").stdout)

    def test_the_command_changes_and_times_cantera(self):
        done = self.installed("suntimer", "run", "--solver", "klu", "-o", "run.json", "--",
                              BIN / "python", "-c", IGNITION + "print(ignite()[1])")
        run = self.load("run.json")
        self.assertEqual((run["solvers"][0]["linear_solver"], run["meta"]["interpreter"],
                          counter(run, "steps")), ("klu", "python", int(done.stdout)))

    def test_cantera_imported_before_or_after(self):
        start = "import suntimer; suntimer.use('klu')"
        for parts in (IGNITION, "ignite()", start), (start, IGNITION):
            done = self.python(*parts, """
                with suntimer.profile() as run:
                    print(*ignite())
                run.save("run.json")
                suntimer.use("own")
                print(ignite()[0])""")
            temperature, steps, own_temperature = map(int, done.stdout.split())
            run = self.load("run.json")
            self.assertEqual((run["solvers"][0]["linear_solver"], counter(run, "steps"),
                              temperature, done.stderr), ("klu", steps, own_temperature, ""))

    def test_myokit_whose_module_is_compiled_later(self):
        done = self.python("""
            import myokit, suntimer
            model, protocol, _ = myokit.load("example")
            for name in "own", "band":
                with suntimer.use(name), suntimer.profile() as run:
                    if name == "own":
                        simulation = myokit.Simulation(model, protocol)
                    simulation.reset()
                    log = simulation.run(200)
                run.save(name + ".json")
                print(log["membrane.V"][-1], simulation.last_number_of_steps())""")
        (own, _), (band, steps) = (map(float, line.split()) for line in done.stdout.splitlines())
        self.assertAlmostEqual(band, own, delta=0.1)  # millivolts
        run = self.load("band.json")
        self.assertEqual((run["solvers"][0]["linear_solver"], counter(run, "steps")),
                         ("band", steps))

    def test_the_magic_in_ipython(self):
        cells = ["%load_ext suntimer", IGNITION, "%%suntimer klu\nresult = ignite()",
                 "print('steps:', result[1])"]
        (self.folder / "cells.ipy").write_text(
            "".join(f"get_ipython().run_cell({cell!r})\n" for cell in cells))
        shown = self.installed("python", "-m", "IPython", "cells.ipy").stdout
        steps = re.search(r"steps: (\d+)", shown)[1]
        self.assertRegex(shown, rf"(?s)BDF, klu.*\n  steps +{steps} ")

    def test_a_jupyter_kernel_shows_the_page_and_outlives_errors(self):
        cells = [IGNITION + "print(ignite()[0])", "%load_ext suntimer", "%%suntimer kul\nignite()",
                 "%%suntimer spgmr+user\nignite()", "%%suntimer\nignite()[0]"]
        done = self.installed("python", Path(__file__).with_name("notebook.py"), *cells)
        first, _, misspelt, refused, timed = json.loads(done.stdout)
        self.assertRegex(misspelt["error"], "^ValueError: .*kul")
        self.assertRegex(refused["error"], r"^Refused: .*spgmr\+user")
        self.assertEqual(timed["execute_result"]["text/plain"], first["stream"].strip())
        self.assertRegex(timed["display_data"]["text/html"], "(?s)^<iframe .*lapack-dense")

    def test_the_example_keeps_its_answer(self):
        example = SOURCE / "examples" / "cantera" / "keep_gain.py"
        shown = self.installed("python", example, "dodecane").stdout
        self.assertEqual(re.findall(r"(?m)^CVODES BDF, ([\w-]+)", shown), ["lapack-dense", "spgmr"])
        before, after = map(float, re.findall(r"(?m)^(\S+) K after", shown))
        self.assertAlmostEqual(after, before, delta=0.05)

    def vendor(self, rename):
        """A package as auditwheel leaves it: beside copies of its libraries under other names."""
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        module = shutil.copy(plugin("-Wl,--no-as-needed", f"-L{PREFIX}/lib",
                                    "-lsundials_sunlinsolklu"), folder / "module.so")
        waiting, names = [module], {}
        for path in waiting:
            needed = self.execute(PREFIX / "bin/patchelf", "--print-needed", path).stdout.split()
            options = ["--set-rpath", f"$ORIGIN:{PREFIX}/lib"]
            for name in filter(re.compile("libsundials|libklu").match, needed):
                if name not in names:
                    source = (PREFIX / "lib" / name).resolve()
                    names[name] = rename(source.name)
                    waiting.append(shutil.copy(source, folder / names[name]))
                options += ["--replace-needed", name, names[name]]
            self.execute(PREFIX / "bin/patchelf", *options, path)
            self.execute(PREFIX / "bin/patchelf", "--set-soname", path.name, path)
        return module, names

    def test_klu_is_found_among_renamed_libraries(self):
        def hashed(name):
            return name.replace(".so", "-5f3a09bc.so")

        for rename, is_loaded in [(hashed, True), (hashed, False),
                                  (lambda name: name.replace("sundials_sunlinsol", "other"), True)]:
            module, names = self.vendor(rename)
            if not is_loaded:
                klu, = (new for old, new in names.items() if "sunlinsolklu" in old)
                self.execute(PREFIX / "bin/patchelf", "--remove-needed", klu, module)
            self.python("""
                import package, suntimer
                with suntimer.use("klu"), suntimer.profile() as run:
                    package.solve()
                run.save("run.json")""", TEST_PLUGIN=module)
            run = self.load("run.json")
            self.assertEqual(run["solvers"][0]["linear_solver"], "klu")
            self.assertGreater(run["timers"]["KLU_FACTOR"]["calls"], 0)
