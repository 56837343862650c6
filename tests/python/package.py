"""Stands where a solver's Python package would: a plugin, linked with a real SUNDIALS."""

import ctypes
import os

plugin = ctypes.CDLL(os.environ["TEST_PLUGIN"])
plugin.pluginCreate.restype = ctypes.c_void_p


class SolverError(Exception):
    pass


class Integrator:
    """`finish` prints the true counts of its calls and steps."""

    def __init__(self):
        context, self.y = ctypes.c_void_p(), ctypes.c_void_p()
        plugin.pluginPrepare(ctypes.byref(context), ctypes.byref(self.y))
        self.memory = ctypes.c_void_p(plugin.pluginCreate(context))
        plugin.pluginAttach(self.memory)

    def finish(self, check=True):
        flag = plugin.pluginAdvance(self.memory, self.y, ctypes.byref(ctypes.c_double()))
        plugin.pluginFinish()
        if flag < 0 and check:
            raise SolverError(flag)


def solve():
    Integrator().finish()
