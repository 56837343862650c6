#!/usr/bin/env python3
"""From a slow ignition to a gain that stays, in a plain Python.

Usage: keep_gain.py [dodecane]

It ignites n-hexane, with 1,268 species, which takes about a minute. Dodecane has 100.
"""

import sys

import cantera  # type: ignore[import]
import suntimer  # type: ignore[import]

HEXANE = "example_data/n-hexane-NUIG-2015.yaml", "", "NC6H14"
DODECANE = "nDodecane_Reitz.yaml", "nDodecane_IG", "c12h26"


def ignite(mechanism: str, phase: str, fuel: str) -> None:
    gas = cantera.Solution(mechanism, phase, transport_model=None)
    gas.TP = 1000, cantera.one_atm
    gas.set_equivalence_ratio(1, fuel, "O2:1, N2:3.76")
    reactor = cantera.IdealGasConstPressureMoleReactor(gas, clone=False)
    suntimer.set_component_names(["T", *gas.species_names])
    with suntimer.profile() as run:
        cantera.ReactorNet([reactor]).advance(0.1)
    print(run)
    print(f"\n{reactor.T:.2f} K after {run.data['wall_seconds']:.2f} s\n")


if sys.argv[1:] not in ([], ["dodecane"]):
    sys.exit(__doc__)
mixture = DODECANE if sys.argv[1:] else HEXANE

# The report shows that most of the time goes into the dense Jacobian and its factorization.
ignite(*mixture)

# `suntimer tune -- python hexane.py` searches for a better solver, and prints a line such as this.
suntimer.use("spgmr+ilut:drop=1e-5")
ignite(*mixture)
