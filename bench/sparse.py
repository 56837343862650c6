#!/usr/bin/env python3
"""Holds what `suntimer tune` finds for the models in examples/models against their tailored
variants, by the time in the solver.

  bench/sparse.py BUILD [UNKNOWNS...] [MODEL...]    by default all models, at 1000 and 10000
  bench/sparse.py BUILD names UNKNOWNS NAME...      these solvers, in place of the winner
"""

import statistics
from functools import partial
from pathlib import Path

from _build import script_parser
from _command import FailedRun, solver_seconds, tune
from _table import judged, print_table
from _turns import Round, median_ratio, take_turns

MODELS = ("building", "transport", "network", "grid")
SECONDS_A_MODEL, BUDGET = 4, "90"


def side_by_side(build: Path, model: str, size: str, solvers: list[str]) -> list[Round]:
    program = build / "examples" / "models" / model
    turns = {solver: partial(solver_seconds, build, [program, size], solver) for solver in solvers}
    turns["tailored"] = partial(solver_seconds, build, [f"{program}_tailored", size], None)
    return take_turns(turns, SECONDS_A_MODEL, least=1)


def winners(build: Path, size: str, models: list[str]) -> None:
    rows = [["model", "tailored", "winner", "error", "ratio, at most 1"]]
    for model in models:
        tuned = tune(build, [build / "examples" / "models" / model, size], "--budget", BUDGET)
        if tuned.has_failed:
            raise FailedRun(tuned.text + tuned.verdict)
        name = tuned.winner or "own"
        rounds = side_by_side(build, model, size, [name])
        seconds = statistics.median(one["tailored"] for one in rounds)
        ratio = median_ratio(rounds, name, "tailored")
        rows.append([model, f"{seconds * 1e3:.0f} ms", name, f"{tuned.error:.2g}",
                     judged(f"{ratio:.2f}", ratio <= 1)])
    print_table(f"tune's winner over the tailored solver, about {int(size):,} unknowns", rows)


def names(build: Path, size: str, solvers: list[str]) -> None:
    columns = [side_by_side(build, model, size, solvers) for model in MODELS]
    rows = [[solver, *(f"{median_ratio(rounds, solver, 'tailored'):.2f}" for rounds in columns)]
            for solver in solvers]
    print_table(f"Time over the tailored solver's, about {int(size):,} unknowns",
                [["solver", *MODELS], *rows])


def main() -> None:
    parser = script_parser(__doc__)
    parser.add_argument("words", nargs="*", default=[])
    options = parser.parse_args()
    build, words = options.build, options.words
    if not (build / "examples" / "models" / "grid_tailored").exists():
        print("bench/sparse.py needs a SUNDIALS with KLU")
    elif words[:1] == ["names"] and len(words) > 2:
        names(build, words[1], words[2:])
    elif all(word.isdigit() or word in MODELS for word in words):
        for size in [word for word in words if word.isdigit()] or ["1000", "10000"]:
            winners(build, size, [word for word in words if word in MODELS] or list(MODELS))
    else:
        parser.error(f"expected numbers of unknowns, or some of {', '.join(MODELS)}")


if __name__ == "__main__":
    main()
