"""A tank with an on/off relief valve, which chatters. It never ends, and Ctrl-C does not end it."""

import cantera as ct

gas = ct.Solution("h2o2.yaml")
gas.TPX = 300, ct.one_atm, "N2:1"
tank = ct.IdealGasReactor(gas, clone=True, volume=1e-3)
inflow = ct.MassFlowController(ct.Reservoir(gas, clone=True), tank, mdot=1e-3)
relief = ct.Valve(tank, ct.Reservoir(gas, clone=True), K=1.0)
relief.pressure_function = lambda excess: 5e-3 if excess > 2e4 else 0.0
network = ct.ReactorNet([tank])
network.max_steps = 10**9
network.advance(10.0)
