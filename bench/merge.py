#!/usr/bin/env python3
"""Times `suntimer merge` from the run files of simulated ranks to a .cubex."""

import json
import os
import random
import statistics
import sys
import tarfile
import tempfile
import time
from pathlib import Path
from typing import Any

from _build import script_parser

NODES, ROUNDS, RANKS_PER_HOST = 50, 3, 64
Json = dict[str, Any]


def tree(randomness: random.Random) -> Json:
    """A solver's usual paths, then the program's own timers below them, NODES in all."""
    paths = [("run", 0), ("CVode", 0), ("FEVAL", 1), ("NONLINEAR_SOLVE", 1), ("FEVAL", 3),
             ("LS_SETUP", 3), ("PRE_SETUP", 5), ("FEVAL_PRE_SETUP", 6), ("LS_SOLVE", 3),
             ("ATIMES", 8), ("FEVAL_LS_SOLVE", 9), ("PRE_SOLVE", 8)]
    paths += [(f"phase {index}", index // 2) for index in range(len(paths), NODES)]
    nodes: list[Json] = [{"name": name, "calls": randomness.randrange(2, 9999), "seconds": 0.0,
                          "children": []} for name, _ in paths]
    nodes[1].update(entry=True, solver=0)
    for index in reversed(range(NODES)):
        node, parent = nodes[index], nodes[paths[index][1]]
        node["seconds"] += randomness.random()
        node["min_seconds"] = node["seconds"] / node["calls"] / 2
        node["max_seconds"] = node["seconds"] / node["calls"] * 2
        if index:
            parent["seconds"] += node["seconds"]
            parent["children"].insert(0, node)
    return nodes[0]


def solver(randomness: random.Random) -> Json:
    """A solver with twenty counters and a full timeline, which is half of a real run file."""
    timeline = [{"t_begin": index / 7, "t_end": (index + 1) / 7, "steps": 40, "rejections": 1,
                 "seconds": 3 + randomness.random(), "h_min": 1 / 700, "h_max": 1 / 70, "order": 4,
                 "split": {name: randomness.random() for name in ("FEVAL", "LS_SETUP", "LS_SOLVE")}}
                for index in range(64)]
    return {"package": "CVODE", "method": "BDF", "linear_solver": "spgmr", "preconditioner": "bbd",
            "counters": {f"counter_{index}": 100 + index for index in range(20)},
            "timeline": timeline}


def write_ranks(folder: Path, ranks: int) -> None:
    randomness = random.Random(1)
    pool = [(tree(randomness), solver(randomness)) for _ in range(16)]
    folder.mkdir()
    for rank in range(ranks):
        root, used = pool[rank % len(pool)]
        place = {"rank": rank, "coords": [rank // 10, rank % 10]}
        location = {"rank": rank, "thread": 0, "host": f"n{rank // RANKS_PER_HOST}", "tree": root,
                    "counters": [{"solver": 0, "counters": used["counters"]}]}
        run = {"format": "suntimer-run", "version": 1, "wall_seconds": root["seconds"],
               "meta": {"ranks": ranks}, "locations": [location], "solvers": [used],
               "topologies": [{"name": "grid", "sizes": [ranks // 10 + 1, 10], "periodic": [1, 0],
                               "places": [place]}]}
        (folder / f"run.{rank}.json").write_text(json.dumps(run))


def merge(command: Path, folder: Path, ranks: int) -> tuple[float, float]:
    """The seconds and the peak megabytes of one merge."""
    output = folder.with_suffix(".cubex")
    quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    start = time.perf_counter()
    child = os.posix_spawn(command, [str(command), "merge", str(folder), "-o", str(output)],
                           os.environ, file_actions=quiet)
    _, status, usage = os.wait4(child, 0)
    seconds = time.perf_counter() - start
    if status:
        sys.exit("suntimer merge failed")
    with tarfile.open(output) as archive:
        if archive.getmember("1.data").size != 10 + 8 * (NODES + 1) * ranks:  # and [configuration]
            sys.exit("the .cubex lacks the time of some node or rank")
    return seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def main() -> None:
    parser = script_parser(__doc__)
    parser.add_argument("ranks", nargs="?", type=int, default=10000, help="by default 10000")
    options = parser.parse_args()
    counts = [options.ranks // 10, options.ranks]
    with tempfile.TemporaryDirectory() as scratch:
        for ranks in counts:
            write_ranks(Path(scratch, str(ranks)), ranks)
        rounds = [[merge(options.build / "bin" / "suntimer", Path(scratch, str(ranks)), ranks)
                   for ranks in counts] for _ in range(ROUNDS)]
    few, many = (statistics.median(results[index][0] for results in rounds) for index in (0, 1))
    megabytes = max(results[1][1] for results in rounds)
    print(f"suntimer merge to .cubex, one file of {NODES} nodes a rank, median of {ROUNDS}")
    for name, figure, unit, limit in ((f"{counts[1]:,} ranks", many, "s", 10),
                                      ("peak memory", megabytes, "MB", 500),
                                      (f"time over that of {counts[0]:,}", many / few, "x", 12)):
        verdict = "met" if figure < limit else "MISSED"
        print(f"  {name:<26}{figure:8.2f} {unit:<3} target under {limit} {unit}: {verdict}")


if __name__ == "__main__":
    main()
