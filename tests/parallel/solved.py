"""What the tests of threads and of ranks check in every profile of real solves."""

import re

from support import Case

RHS_TIMERS = ("FEVAL", "FEVAL_JACOBIAN_GENERATION")


def counted(output):
    """The (callback calls, steps) that a program printed for each of its solvers."""
    return [(int(calls), int(steps)) for calls, steps in re.findall(r"counted (\d+) (\d+)", output)]


def walk(tree):
    yield tree
    for child in tree["children"]:
        yield from walk(child)


def calls(tree, *names):
    return sum(node["calls"] for node in walk(tree) if node["name"] in names)


class Solved(Case):
    def assertValid(self, run):
        for location in run["locations"]:
            for node in walk(location["tree"]):
                inside = sum(child["seconds"] for child in node["children"])
                self.assertLessEqual(inside, node["seconds"] * (1 + 1e-12), node["name"])

    def assertCounts(self, run, truths):
        """The profile's totals are those of the program's own counts."""
        self.assertValid(run)
        self.assertEqual(sum(run["timers"][name]["calls"] for name in RHS_TIMERS),
                         sum(truth[0] for truth in truths))
        solver, = run["solvers"]
        self.assertEqual(solver["counters"]["steps"], sum(truth[1] for truth in truths))

    def assertSharesFit(self, report):
        shares = [float(share) for share in re.findall(r"([\d.]+) ?%", report)]
        self.assertTrue(shares, report)
        self.assertLessEqual(max(shares), 100, report)

    def assertSlowestNamed(self, report, seconds):
        """The balance row of CVode, against its seconds by the name of each rank or thread."""
        row = re.search(r"^ *CVode +(.*)", report.partition("Balance over")[2], re.M)
        self.assertTrue(row, report)
        low, mean, high, slowest, imbalance = re.split(r"  +", row[1])[:5]
        units = {"s": 1, "ms": 1e-3, "us": 1e-6, "ns": 1e-9}
        values = seconds.values()
        average = sum(values) / len(values)
        for text, want in ((low, min(values)), (mean, average), (high, max(values))):
            number, unit = text.split()
            self.assertAlmostEqual(float(number) * units[unit], want, delta=want / 100, msg=report)
        self.assertEqual(slowest.split()[0], str(max(seconds, key=seconds.get)), report)
        self.assertAlmostEqual(float(imbalance.rstrip("x")), max(values) / average, delta=0.051)


def solve_seconds(run, key):
    """The seconds in CVode by rank or by thread, for those that have any."""
    found = {location[key]: sum(node["seconds"] for node in walk(location["tree"])
                                if node["name"] == "CVode") for location in run["locations"]}
    return {member: seconds for member, seconds in found.items() if seconds}
