"""pool.py PLUGIN METHOD END solves here and in workers, and prints the calls of the function."""

import ctypes
import json
import multiprocessing
import sys


def simulate(end: int) -> int:
    return int(ctypes.CDLL(sys.argv[1]).simulate(end))


def main() -> None:
    context = multiprocessing.get_context(sys.argv[2])
    calls = simulate(30)
    with context.Pool(2) as pool:
        calls += sum(pool.map(simulate, range(1, 9), chunksize=1))
        if sys.argv[3] == "join":
            pool.close()
            pool.join()
    print(json.dumps({"rhs_calls": calls + simulate(5)}))


if __name__ == "__main__":
    main()
