"""Robertson's kinetics in Assimulo's CVode or IDA. Prints the solution and its own statistics."""

import json
import sys

import numpy
from assimulo.problem import Explicit_Problem, Implicit_Problem
from assimulo.solvers import IDA, CVode

START = [1.0, 0.0, 0.0]


def slope(t, y):
    slow, fast = -0.04 * y[0] + 1e4 * y[1] * y[2], 3e7 * y[1] ** 2
    return numpy.array([slow, -slow - fast, fast])


def residual(t, y, derivative):
    return numpy.append((slope(t, y) - derivative)[:2], sum(y) - 1)


if sys.argv[1] == "CVode":
    solver = CVode(Explicit_Problem(slope, START))
else:
    solver = IDA(Implicit_Problem(residual, START, [-0.04, 0.04, 0.0]))
solver.verbosity = 50
solver.atol = [1e-8, 1e-12, 1e-8]
states = solver.simulate(1e6)[1]
counts = solver.statistics
print(json.dumps({"y": [float(value).hex() for value in states[-1]], "steps": counts["nsteps"],
                  "evaluations": counts["nfcns"], "for_jacobians": counts["nfcnjacs"],
                  "jacobians": counts["njacs"]}))
