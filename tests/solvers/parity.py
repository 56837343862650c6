"""What patched and preloaded probes must agree on, for one and the same program."""

# Counters that no function gives, or that SUNDIALS' getter does not give truly.
WITHOUT_GETTER = {"quadrature_step_solve_failures", "quadrature_sensitivity_dq_rhs_evals",
                  "sensitivity_step_solve_failures"}


def counts(run, missing):
    """Each figure that is a count, by a name for it."""
    found = {name: timer["calls"] for name, timer in run["timers"].items() if name not in missing}
    for solver in run["solvers"]:
        kind = " ".join(solver[key] for key in ("package", "method", "linear_solver",
                                                "preconditioner"))
        figures = {name: count for name, count in solver["counters"].items()
                   if name not in WITHOUT_GETTER}
        if solver["method"] == "MRIStep":  # it has no getter for this before release 7.1
            figures.pop("step_attempts", None)
        figures.update(solver["settings"])
        figures["restarts"] = solver.get("restarts", {}).get("count")
        figures["steps on the timeline"] = sum(part["steps"] for part in solver.get("timeline", []))
        # Release 6's fixed-point iteration hides a callback's failure from the patched probes.
        hidden = run["meta"]["sundials_version"][0] == "6" and solver["linear_solver"] == "none"
        for cause, cost in solver.get("rejected", {}).items():
            seen = "nonlinear_convergence" if hidden and cause == "callback" else cause
            name = f"rejected by {seen}"
            figures[name] = figures.get(name, 0) + cost["attempts"]
        if "limiting_components" not in missing:
            figures["limiting components"] = solver.get("limiting_components")
        found.update({f"{kind}: {name}": value for name, value in figures.items()})
    for failure in run["failures"]:
        name = f"{failure['entry']} fails with {failure['flag']}"
        found[name] = found.get(name, 0) + failure["count"]
    return {name: value for name, value in found.items() if value}


def differences(patched, preloaded):
    """The figures that differ, but for those that the preloaded run says it lacks."""
    assert (patched["meta"]["probes"], preloaded["meta"]["probes"]) == ("patched", "preloaded")
    missing = preloaded.get("missing", [])
    first, second = counts(patched, missing), counts(preloaded, missing)
    return {name: (first.get(name), second.get(name)) for name in sorted({*first, *second})
            if first.get(name) != second.get(name)}
