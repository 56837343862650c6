"""Reactors with one trouble each: cantera_troubles.py steps|tight|gmres|function|sensitivities"""
import math
import sys

import cantera as ct


def heat_loss(t):
    """A careless look-up in a table."""
    return 1e-3 * sum(math.exp(-(t - k * 1e-4) ** 2) for k in range(1500))


trouble = sys.argv[1]
gas = ct.Solution("h2o2.yaml")
gas.TPX = 1100, ct.one_atm, "H2:2,O2:1,AR:4"
reactor = ct.IdealGasReactor(gas, clone=True)
if trouble == "function":
    ct.Wall(reactor, ct.Reservoir(gas, clone=True), A=1, Q=heat_loss)
net = ct.ReactorNet([reactor])
if trouble == "steps":
    net.max_steps = 500
elif trouble == "tight":
    net.rtol, net.atol = 1e-16, 1e-30
elif trouble == "gmres":
    net.linear_solver_type = "GMRES"
    net.max_steps = 5000
elif trouble == "sensitivities":
    for reaction in range(gas.n_reactions):
        reactor.add_sensitivity_reaction(reaction)
try:
    net.advance(10 if trouble == "gmres" else 1e-3)
except ct.CanteraError:
    print("failed")
