"""pool.py METHOD FUNCTION: calls a function of model.so here, and four times in a pool."""

import ctypes
import multiprocessing
import sys


def call(function):
    return getattr(ctypes.CDLL("./model.so"), function)()


if __name__ == "__main__":
    call("solve")
    with multiprocessing.get_context(sys.argv[1]).Pool(2) as pool:
        pool.map(call, [sys.argv[2]] * 4, chunksize=1)
