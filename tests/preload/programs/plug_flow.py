"""Methane on platinum in a plug-flow reactor: a DAE with nearly dependent equations."""

import json

import cantera

surface = cantera.Interface("methane_pox_on_pt.yaml", "Pt_surf")
surface.TP = 1073.15, cantera.one_atm
gas = surface.adjacent["gas"]
gas.TPX = 1073.15, cantera.one_atm, "CH4:1, O2:1.5, AR:0.1"
reactor = cantera.FlowReactor(gas, clone=False)
reactor.area = 1e-4
reactor.surface_area_to_volume_ratio = 3e4
reactor.mass_flow_rate = 2e-7 * gas.density
reactor.energy_enabled = False
wall = cantera.ReactorSurface(surface, reactor, clone=False)
network = cantera.ReactorNet([reactor])
network.advance(0.003)
print(json.dumps({"hydrogen": gas["H2"].X[0],
                  "failures": network.solver_stats["nonlinear_conv_fails"]}))
