"""The test programs, and a test case that runs them under one kind of probe."""

import os

from support import Case

WAVES = os.environ["TEST_WAVES"]
JACOBIANS = os.environ["TEST_JACOBIANS"]
ONCE = ["--repeat", "1", "--warmup", "0"]


class ModelCase(Case):
    probes = "patched"
    sweeps = 0

    def launch(self, verb, *arguments, status=0, **variables):
        if self.probes == "preloaded":
            variables["LD_LIBRARY_PATH"] = os.environ["TEST_PRISTINE"] + "/lib"
        return self.suntimer(verb, "--probes", self.probes, *arguments, status=status, **variables)

    def sweep(self, *arguments, status=0):
        """Runs each configuration once, in the new folder `self.runs`."""
        self.sweeps += 1
        self.runs = f"runs{self.sweeps}"
        return self.launch("sweep", *ONCE, "-o", self.runs, *arguments, status=status)

    def run_of(self, name):
        run = self.load(f"{self.runs}/{name}/001.json")
        self.assertEqual(run["meta"]["probes"], self.probes)
        return run

    def error_of(self, name):
        values = self.run_of(name)["values"]
        self.assertEqual(values["accuracy_judged"], 1)
        return values["solution_error"]

    def printed_by(self, name):
        return (self.folder / self.runs / name / "stdout.log").read_text()

    def comparison(self):
        self.suntimer("compare", self.runs, "-o", "comparison.json")
        return self.load("comparison.json")
