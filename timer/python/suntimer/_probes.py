"""Brings the preloaded probes into the running process, and speaks to their control.h."""

import ctypes
import functools
import os
import sys
from typing import Optional

from . import _install, _recorder

_MESSAGE_SIZE = 512


class Status(ctypes.Structure):
    """ProbeStatus of integrators/preload/control.h, which explains each member."""

    _fields_ = [("libraries", ctypes.c_long), ("integrators", ctypes.c_long),
                ("changes", ctypes.c_long), ("unseen_calls", ctypes.c_long),
                ("refusals", ctypes.c_long), ("refusal", ctypes.c_char_p),
                ("unsupported", ctypes.c_char_p)]


class Refused(RuntimeError):
    """An integrator cannot have the set-up that `use` named. The message says why."""


Refused.__module__ = "suntimer"


@functools.lru_cache(maxsize=None)
def load() -> ctypes.PyDLL:
    """The probes, which from now on see every SUNDIALS in the process, loaded earlier or later."""
    if sys.platform != "linux":
        raise RuntimeError("suntimer's probes need Linux with glibc")
    probes = ctypes.PyDLL(None)
    if not hasattr(probes, "SUNTimer_DriverChooses"):  # which the probes of any release have
        _recorder.find()  # an instrumented SUNDIALS that is here already keeps its own recorder
        path = _install.preload_library()
        try:
            # Libraries that come later announce themselves through a global symbol.
            probes = ctypes.PyDLL(str(path), mode=os.RTLD_GLOBAL)
        except OSError as cause:
            raise RuntimeError(f"suntimer's probes cannot be loaded: {cause}. Start Python as "
                               "'suntimer run -- python' instead") from None
        _recorder.search_again()
    if not hasattr(probes, "SUNTimer_ControlStatus"):
        raise RuntimeError("suntimer's probes are of an older release than this module")
    return probes


def status() -> Status:
    now = Status()
    load().SUNTimer_ControlStatus(ctypes.byref(now))
    return now


def use(name: Optional[bytes]) -> None:
    """None takes the name away."""
    why = ctypes.create_string_buffer(_MESSAGE_SIZE)
    if load().SUNTimer_ControlUse(name, why, ctypes.c_size_t(len(why))):
        raise ValueError(why.value.decode(errors="replace"))


def raise_refusal(before: Status, raised: Optional[BaseException]) -> None:
    """For the end of a block. The package's own exception knows only SUNDIALS' flag."""
    now = status()
    is_explained = raised is not None and (isinstance(raised, Refused)
                                           or not isinstance(raised, Exception))
    if now.refusals > before.refusals and not is_explained:
        raise Refused(now.refusal.decode(errors="replace")) from raised
