"""Made-up runs, and a test case that opens their pages."""

import os

from browser import Browser
from support import Case, node, run_data

BOX = "e.getBoundingClientRect().toJSON()"
NAMES = "table.tree td:first-child"
SOLVERS = ["band", "klu", "spgmr+none", "spgmr+band", "spgmr+band:bandwidth=1", "spgmr+user"]


def interval(begin, end, rejections=0):
    return {"t_begin": begin, "t_end": end, "steps": 100, "rejections": rejections,
            "seconds": 0.025, "split": {"FEVAL": 0.003, "LS_SETUP": 0.015, "LS_SOLVE": 0.004},
            "h_min": (end - begin) / 300, "h_max": (end - begin) / 50, "order": 3}


def run(scale=1.0, timeline=(), timer="output", **members):
    """A run of 2 s times `scale`, half of it in a difference-quotient Jacobian."""
    jacobian = node("JACOBIAN_GENERATION", 10, scale,
                    node("FEVAL_JACOBIAN_GENERATION", 6000, 0.9 * scale))
    factorization = node("JACOBIAN_FACTORIZATION", 50, 0.16 * scale)
    entry = node("CVode", 1, 1.8 * scale, node("FEVAL", 900, 0.09 * scale),
                 node("LS_SETUP", 50, 1.2 * scale, jacobian, factorization),
                 node("LS_SOLVE", 800, 0.3 * scale),
                 entry=True, solver=0)
    solver = {"package": "CVODE", "method": "BDF", "linear_solver": "band",
              "preconditioner": "none", "counters": {"steps": 600}, "timeline": list(timeline)}
    return run_data(2 * scale, entry, node(timer, 3, 0.1 * scale), solvers=[solver], **members)


def burst():
    """Even steps from 0 to 100, but for three quarters of the cost between 50 and 50.48."""
    edges = [6.25 * i for i in range(8)] + [50 + 0.01 * i for i in range(49)]
    edges += [56.25 + 6.25 * i for i in range(8)]
    return [interval(a, b, 40 if b - a < 1 else 1) for a, b in zip(edges, edges[1:])]


def decades():
    edges = [0] + [10 ** (i / 4 - 4) for i in range(45)]
    return [interval(a, b) for a, b in zip(edges, edges[1:])]


class PageCase(Case):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def show(self, **how):
        """Opens the page, which must run without an error and fetch nothing."""
        self.browser.open(self.folder / "page.html", **how)
        self.assertEqual(self.browser.reported("Runtime.exceptionThrown", "Log.entryAdded"), [])
        self.assertEqual(len(self.browser.reported("Network.requestWillBeSent")), 1)
        return self.browser

    def report(self, data):
        self.suntimer("report", self.save("run.json", data), "-o", "page.html")
        return self.show()

    def compare(self, scales, **members):
        for name, scale in scales.items():
            for i in range(7):
                self.save(f"{name}/{i}.json", run(scale * (0.97 + 0.01 * i), **members))
        self.suntimer("compare", *scales, "-o", "page.html")
        return self.show()

    def widths(self, selector):
        return self.browser.each(selector, "e.getBoundingClientRect().width")

    def six_solvers(self):
        """A comparison like the demo's, whose last configuration wins."""
        for place, name in enumerate(SOLVERS):
            for i in range(7):
                self.save(f"{name}/{i}.json", run(0.1234 * (6 - place) * (0.97 + 0.01 * i), burst(),
                                                  labels={"solver": name + ":maxl=10:side=right"}))
        self.suntimer("compare", *SOLVERS, "-o", "page.html")

    def work_precision(self, factors):
        """Two solvers, one ten times as fast, whose errors are three times the factor."""
        names = []
        for solver, slowness in ("own", 10), ("klu", 1):
            for factor in factors:
                names.append(f"{solver},tolerance={factor}.json")
                self.save(names[-1], run(slowness / factor ** 0.25,
                                         values={"solution_error": 3 * factor, "error": 1e-5},
                                         labels={"tolerance_factor": str(factor)}))
        self.suntimer("compare", *names, "-o", "page.html")
        return self.show()

    def listing(self):
        """The listing of a program with many lines, and a very long one."""
        lines = [f"  for (int i = 0; i < {n + 1}; i++) sum += i;" for n in range(150)]
        lines.append("  sum += " + " + ".join(map(str, range(7000001, 7000041))) + ";")
        (self.folder / "sums.c").write_text("\n".join(
            ["int main(void) {", "  volatile long sum = 0;", *lines, "  return 0;", "}"]))
        self.execute(os.environ["TEST_CC"], "--coverage", "sums.c", "-o", "sums")
        self.execute("./sums")
        self.suntimer("listing", "sums", "-o", "page.html")
