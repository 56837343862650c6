"""Ignition delays of n-dodecane, one step a call: cantera_delays.py [COUNT].

Each solve ends within a sharp front, at another time under each solver."""

import sys

import cantera as ct
import numpy as np

RISE = 400  # in kelvin, at which the mixture has ignited

gas = ct.Solution("nDodecane_Reitz.yaml", "nDodecane_IG")
for start in np.linspace(750, 1300, int(sys.argv[1]) if len(sys.argv) > 1 else 20):
    gas.TP = start, 20 * ct.one_atm
    gas.set_equivalence_ratio(1, "c12h26", "o2:1,n2:3.76")
    reactor = ct.IdealGasReactor(gas, clone=False)
    net = ct.ReactorNet([reactor])
    while reactor.T < start + RISE:
        time, temperature = net.time, reactor.T
        net.step()
    part = (start + RISE - temperature) / (reactor.T - temperature)
    print(f"{start:.1f} {time + part * (net.time - time):.10e}")
