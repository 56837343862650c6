#!/usr/bin/env python3
"""Ignites n-hexane, whose mechanism in Cantera's example data has 1,268 species.

Usage: hexane.py [adaptive]

With `adaptive` it uses Cantera's own sparse preconditioner, and otherwise its default solver.
"""

import sys

import cantera  # type: ignore[import]


def main(adaptive: bool) -> None:
    gas = cantera.Solution("example_data/n-hexane-NUIG-2015.yaml")
    gas.TP = 1000, cantera.one_atm
    gas.set_equivalence_ratio(1, "NC6H14", "O2:1, N2:3.76")
    reactor = cantera.IdealGasConstPressureMoleReactor(gas, clone=False)
    network = cantera.ReactorNet([reactor])
    if adaptive:
        network.derivative_settings = {"skip-third-bodies": True, "skip-falloff": True}
        network.preconditioner = cantera.AdaptivePreconditioner()
    for step in range(1, 21):
        network.advance(step * 0.005)
    print(f"{reactor.T:.4f} K after {network.solver_stats['steps']} steps")


if __name__ == "__main__":
    if sys.argv[1:] not in ([], ["adaptive"]):
        sys.exit(__doc__)
    main(len(sys.argv) > 1)
