"""Van der Pol's oscillator and its gradient, with CasADi's own CVODES and IDAS."""

import casadi

x, p = casadi.SX.sym("x", 2), casadi.SX.sym("p")
ode = casadi.vertcat(x[1], p * (1 - x[0] ** 2) * x[1] - x[0])
for plugin in "cvodes", "idas":
    solve = casadi.integrator("solve", plugin, {"x": x, "p": p, "ode": ode}, 0, 50)
    damping = casadi.MX.sym("damping")
    end = solve(x0=[2, 0], p=damping)["xf"][0]
    with_gradient = casadi.Function("both", [damping], [end, casadi.gradient(end, damping)])
    for value in [*range(1, 21)] * 3:
        print(plugin, with_gradient(value))
