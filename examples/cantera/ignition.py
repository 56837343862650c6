#!/usr/bin/env python3
"""Ignition delays of methane in air, with Cantera and its GRI-Mech 3.0.

    suntimer run -- python ignition.py
    suntimer run -- python ignition.py --workers 2 1000 1100 1200 1300

The script knows nothing of suntimer. It prints Cantera's own counts, to hold against the report.
"""
import argparse
import multiprocessing
from typing import NamedTuple

import cantera  # type: ignore[import]

END_TIME = 2.0  # seconds
RISE = 400.0  # kelvin above the start, at which the mixture counts as ignited


class Ignition(NamedTuple):
    delay: float
    final_temperature: float
    steps: int
    evaluations: int


def create(temperature: float) -> tuple[cantera.Reactor, cantera.ReactorNet]:
    gas = cantera.Solution("gri30.yaml", transport_model=None)
    gas.TP = temperature, cantera.one_atm
    gas.set_equivalence_ratio(1.0, "CH4", "O2:1, N2:3.76")
    reactor = cantera.IdealGasConstPressureReactor(gas, clone=False)
    return reactor, cantera.ReactorNet([reactor])


def ignite_in(reactor: cantera.Reactor, network: cantera.ReactorNet) -> Ignition:
    threshold = reactor.T + RISE
    delay = 0.0
    while network.time < END_TIME:
        network.step()
        if reactor.T < threshold:
            delay = network.time
    counts = network.solver_stats
    return Ignition(delay, reactor.T, counts["steps"], counts["rhs_evals"])


def ignite(temperature: float) -> Ignition:
    return ignite_in(*create(temperature))


def main() -> None:
    parser = argparse.ArgumentParser(description="Ignition delays of methane in air.")
    parser.add_argument("temperatures", nargs="*", type=float, default=[1200.0], help="in kelvin")
    parser.add_argument("--workers", type=int, help="solve in a pool of this many processes")
    arguments = parser.parse_args()

    if arguments.workers:
        with multiprocessing.Pool(arguments.workers) as pool:
            results = pool.map(ignite, arguments.temperatures)
    else:
        results = [ignite(temperature) for temperature in arguments.temperatures]

    for temperature, result in zip(arguments.temperatures, results):
        print(f"from {temperature:g} K: delay {result.delay!r} s, "
              f"final temperature {result.final_temperature!r} K")
    print(f"{sum(result.steps for result in results)} steps, "
          f"{sum(result.evaluations for result in results)} evaluations")


if __name__ == "__main__":
    main()
