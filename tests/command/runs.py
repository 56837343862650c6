"""Made-up runs with known times, and a test case that compares them."""

from pathlib import Path

from support import Case, node, run_data

STORED = Path(__file__).resolve().parent.parent / "fuzz" / "run_file" / "version1.json"


def solve(seconds, *children, steps=100, unknowns=600, **members):
    """A run that is all one call of CVode."""
    solver = {"package": "CVODE", "linear_solver": "spgmr", "counters": {"steps": steps},
              "settings": {"unknowns": {"min": unknowns, "max": unknowns}}}
    return run_data(seconds, node("CVode", 1, seconds, *children, solver=0),
                    **{"solvers": [solver], **members})


def around(seconds, spread=0.01, count=10):
    """Times spread evenly, with this median."""
    return [seconds * (1 + spread * (2 * i / (count - 1) - 1)) for i in range(count)]


class CompareCase(Case):
    def repeats(self, name, times, *children, **members):
        """Saves a folder of runs, and returns its name."""
        for index, seconds in enumerate(times):
            self.save(f"{name}/{index}.json", solve(seconds, *children, **members))
        return name

    def compare(self, *arguments, status=0):
        """The comparison as JSON."""
        self.suntimer("compare", *arguments, "-o", "comparison.json", status=status)
        return self.load("comparison.json")

    def failures(self, *arguments, status=0):
        """By name, each configuration's cause of failure or None."""
        result = self.compare(*arguments, status=status)
        return {one["name"]: one["failure"] for one in result["configurations"]}
