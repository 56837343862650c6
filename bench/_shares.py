"""What a run with SUNTIMER_SAMPLE must have in common with an exact one."""
import statistics
from typing import Any

Run = dict[str, Any]
Shares = dict[str, float]  # by call path, the part of CVode's seconds; "/own" leaves out callees


def shares_of(run: Run) -> Shares:
    nodes = run["locations"][0]["tree"]
    whole = run["timers"]["CVode"]["seconds"]
    shares: Shares = {}

    def add(node: Run, path: str) -> None:
        children = node.get("children", [])
        shares[path] = node["seconds"] / whole
        if children:
            shares[f"{path}/own"] = shares[path] - sum(c["seconds"] for c in children) / whole
        for child in children:
            add(child, f"{path}/{child['name']}")

    for entry in nodes["children"]:
        add(entry, entry["name"])
    return shares


def calls_per_solve(run: Run, solves: int) -> dict[str, float]:
    counts = {name: timer["calls"] for name, timer in run["timers"].items()}
    counts.update(run["solvers"][0]["counters"])
    return {name: count / solves for name, count in counts.items() if name != "run"}


def largest_gap(exact: list[Shares], sampled: list[Shares]) -> tuple[str, float, float]:
    """The call path whose median shares lie furthest apart, and those two."""
    def median(runs: list[Shares], path: str) -> float:
        return statistics.median(run.get(path, 0) for run in runs)

    rows = [(path, median(exact, path), median(sampled, path)) for path in exact[0]]
    return max(rows, key=lambda row: abs(row[1] - row[2]))
