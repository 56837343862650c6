"""Burns methane to equilibrium, and prints the largest relative change in an element's mass."""

import cantera

gas = cantera.Solution("gri30.yaml")
gas.TPX = 1200, 20 * cantera.one_atm, "CH4:1,O2:2,N2:7.52"
before = {element: gas.elemental_mass_fraction(element) for element in "CHON"}
reactor = cantera.IdealGasReactor(gas, clone=True)
cantera.ReactorNet([reactor]).advance(10)
print(max(abs(reactor.phase.elemental_mass_fraction(element) / mass - 1)
          for element, mass in before.items()))
