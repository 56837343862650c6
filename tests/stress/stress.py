#!/usr/bin/env python3
"""Runs seeded rounds of round.cpp under each kind of probe, and holds every process's run file
against that process's own count. A seed fixes what each thread does, but not their timing."""

import argparse
import collections
import json
import os
import random
import signal
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

Tally = collections.namedtuple("Tally", "pid calls steps late_calls cut killed lost status")
ROW = struct.Struct("8q")
MAX_PROCESSES = 32
HANG_SECONDS = 60


def settings(chance, folder):
    """The variables of one round, as the command and a user would set them."""
    also = chance.choice(["", "", ",stdout", ",stderr,own.txt", ",own.cubex"])
    variables = {"SUNTIMER_RUN_DIR": str(folder / "run"),
                 "SUNTIMER_OUTPUT": f"{folder}/run/%r.%h.%p.json{also}"}
    if chance.random() < 0.5:
        variables["SUNTIMER_INTERVAL"] = "0.001"
    if chance.random() < 0.3:
        variables["SUNTIMER_TRACE"] = chance.choice(["trace.json", "trace.json", "full.json"])
    if chance.random() < 0.2:
        variables["SUNTIMER_SAMPLE"] = "4"
    return variables


def faults_of(tally, runs, is_missing):
    """What is wrong with the files of one process."""
    calls = sum(timer["calls"] for run in runs for name, timer in run["timers"].items()
                if name.startswith("FEVAL"))
    steps = sum(solver["counters"].get("steps", 0) for run in runs for solver in run["solvers"])
    complete = all(run.get("complete", True) for run in runs)
    # A thread that is cut may be off by the call at hand: the probe has opened before the callback
    # counts, and a probe that closes takes several stores.
    if calls > tally.calls + tally.cut:
        yield f"{calls} calls are too many"
    if is_missing != bool(tally.lost):
        yield "it is missing" if is_missing else "its loss does not show"
    if tally.lost:
        return
    if calls < tally.calls - tally.late_calls - tally.cut:
        yield f"{calls} calls are too few"
    if tally.killed and complete:
        yield "it was killed, and passes for complete"
    if not tally.cut and not complete:
        yield "it passes for partial"
    if not tally.cut and steps != tally.steps:
        yield f"{steps} steps"


def play(seed, program, preload, folder, seen):
    """Plays one round, and returns its faults."""
    (folder / "run").mkdir()
    (folder / "full.json").symlink_to("/dev/full")
    (folder / "tallies").write_bytes(bytes(MAX_PROCESSES * ROW.size))
    variables = {"LD_PRELOAD": preload, **settings(random.Random(seed), folder)}
    reading, closed_pipe = os.pipe()
    os.close(reading)
    with subprocess.Popen([program, str(seed), "tallies"], cwd=folder, env=variables,
                          stdout=closed_pipe, stderr=closed_pipe, start_new_session=True) as child:
        os.close(closed_pipe)
        signal.signal(signal.SIGALRM, lambda *_: os.killpg(child.pid, signal.SIGKILL))
        signal.alarm(HANG_SECONDS)
        status = os.waitpid(child.pid, 0)[1]
        if not signal.alarm(0):
            return ["it hangs"]
    tallies = [Tally(*row) for row in ROW.iter_unpack((folder / "tallies").read_bytes()) if row[0]]
    if status != tallies[0].status:
        return [f"the wait status is {status:#x}: {tallies[0]}"]
    runs = [json.loads(path.read_text()) for path in folder.glob("run/*.json")]
    missing = {int(path.name.split(".")[-2]) for path in folder.glob("run/running.*")}
    for trace in folder.glob("trace*.json"):
        if not trace.read_bytes().endswith(b"\n]}\n"):
            return [f"{trace.name} is cut short"]
    for tally in tallies:
        seen.update(processes=1, calls=tally.calls, cut=bool(tally.cut), lost=tally.lost)
    return [f"{fault}: {tally}" for tally in tallies
            for fault in faults_of(tally, [run for run in runs if run["meta"]["pid"] == tally.pid],
                                   tally.pid in missing)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--preload", required=True, help="libsuntimer_preload.so")
    parser.add_argument("--sundials", required=True, nargs="+", type=Path, metavar="PREFIX",
                        help="builds to take turns with")
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--rounds", type=int, default=200)
    options = parser.parse_args()
    seen = collections.Counter()
    failed = 0
    with tempfile.TemporaryDirectory(prefix="suntimer-stress-") as built:
        programs = [f"{built}/round{index}" for index in range(len(options.sundials))]
        subprocess.run(["g++", "-c", Path(__file__).with_name("round.cpp"), "-o",
                        f"{built}/round.o", f"-I{options.sundials[0]}/include"], check=True)
        for program, prefix in zip(programs, options.sundials):
            libraries = prefix.resolve() / "lib"
            subprocess.run(["g++", f"{built}/round.o", f"-L{libraries}", f"-Wl,-rpath,{libraries}",
                            "-lsundials_cvode", "-lsundials_core", "-pthread", "-ldl", "-lrt", "-o",
                            program], check=True)
        for seed in range(options.first, options.first + options.rounds):
            with tempfile.TemporaryDirectory(dir=built) as folder:
                faults = play(seed, programs[seed % len(programs)],
                              os.path.abspath(options.preload), Path(folder), seen)
            failed += bool(faults)
            for fault in faults:
                print(f"seed {seed}: {fault}", flush=True)
    print(f"{failed} of {options.rounds} rounds failed; they had {seen['calls']} calls in "
          f"{seen['processes']} processes, of which {seen['cut']} ended in mid-solve and "
          f"{seen['lost']} could not write")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
