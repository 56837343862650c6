"""Finds the timer module among the libraries that this process has already loaded."""

import ctypes
import os
import sys
from typing import Dict, Optional, Tuple

# The program with all that is preloaded, then the instrumented SUNDIALS 7 and 6. An extension
# module keeps its libraries to itself, so those are asked for by name.
_HOMES = (None, "libsundials_core.so.7", "libsundials_timer.so.6")

_SIGNATURES = {
    "SUNTimer_Register": (ctypes.c_int, [ctypes.c_char_p]),
    "SUNTimer_Start": (None, [ctypes.c_int]),
    "SUNTimer_Stop": (ctypes.c_double, [ctypes.c_int]),
    "SUNTimer_SetLabel": (ctypes.c_int, [ctypes.c_char_p, ctypes.c_char_p]),
    "SUNTimer_SetValue": (ctypes.c_int, [ctypes.c_char_p, ctypes.c_double]),
    "SUNTimer_SetComponentName": (ctypes.c_int, [ctypes.c_longlong, ctypes.c_char_p]),
    "SUNTimer_Reset": (None, []),
    "SUNTimer_Write": (ctypes.c_int, [ctypes.c_char_p]),
}

_found: Optional[ctypes.PyDLL] = None
_modules_at_last_search = 0
_waiting: Dict[Tuple[str, object], object] = {}  # by function and key, what came before a recorder


def _loaded(home: Optional[str]) -> Optional[ctypes.PyDLL]:
    try:
        # The calls are short, so they keep the interpreter's lock.
        library = ctypes.PyDLL(home, mode=os.RTLD_NOLOAD)
        for name, (result, arguments) in _SIGNATURES.items():
            function = getattr(library, name)
            function.restype = result
            function.argtypes = arguments
    except (OSError, AttributeError):
        return None
    return library


def find() -> Optional[ctypes.PyDLL]:
    """The recorder, or None. A search is slow, so it is repeated only after an import."""
    global _found, _modules_at_last_search
    if _found is None and os.name == "posix" and len(sys.modules) != _modules_at_last_search:
        _modules_at_last_search = len(sys.modules)
        _found = next(filter(None, map(_loaded, _HOMES)), None)
        for (function, key), value in _waiting.items() if _found else ():
            getattr(_found, function)(key, value)
    return _found


def search_again() -> None:
    """For a recorder that has come without an import."""
    global _modules_at_last_search
    _modules_at_last_search = 0


def note(function: str, key: object, value: object) -> None:
    """Calls one of the recorder's setters, now or once there is one."""
    recorder = find()
    if recorder:
        getattr(recorder, function)(key, value)
    else:
        _waiting[function, key] = value


def is_in(library: ctypes.PyDLL) -> bool:
    """Whether the recorder is the one that this library holds."""
    addresses = {ctypes.cast(holder.SUNTimer_Reset, ctypes.c_void_p).value
                 for holder in (find(), library) if holder}
    return len(addresses) == 1
