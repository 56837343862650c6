"""Says why the probes saw no integrator."""

import mmap
import os
import re
from pathlib import Path
from typing import Optional

from . import _probes

MADE_TOO_EARLY = ("an integrator was made before suntimer's probes were loaded, so they cannot see "
                  "it. Make it anew, or begin with suntimer.use('own') or %load_ext suntimer")

# Each of SUNDIALS' packages has this message, which outlasts `strip`.
_MESSAGE = b"_mem = NULL illegal"
_PACKAGES = (b"cvode", b"ida", b"arkode", b"kinsol")


def _holds_static_copy(path: str) -> bool:
    if os.path.basename(path).startswith("libsundials_") or not os.path.isfile(path):
        return False
    with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ) as content:
        at = content.find(_MESSAGE)
        while at >= 0 and not content[max(at - 8, 0):at].endswith(_PACKAGES):
            at = content.find(_MESSAGE, at + 1)
        return at >= 0 and content.find(b"SUNTIMER_OUTPUT") < 0  # an instrumented one is timed


def obstacle() -> Optional[str]:
    """What keeps the probes from a SUNDIALS that is loaded, if anything does."""
    unsupported: Optional[bytes] = _probes.status().unsupported
    if unsupported:
        return unsupported.decode(errors="replace")
    maps = os.fsdecode(Path("/proc/self/maps").read_bytes())
    for path in sorted(set(re.findall(r"(?m)^\S+ ..x. .*? (/.*)$", maps))):
        if os.access(path, os.R_OK) and _holds_static_copy(path):
            return (f"{path} holds a static copy of SUNDIALS, which no probe can reach. Install a "
                    "build that links shared libraries, as conda-forge's do")
    return None


def cause(before: _probes.Status, otherwise: str) -> str:
    """Why nothing was seen since `before`. `otherwise` is for a SUNDIALS that is within reach."""
    now = _probes.status()
    if now.unseen_calls > before.unseen_calls:
        return MADE_TOO_EARLY
    found = obstacle()
    if found:
        return found
    if not now.libraries:
        return "this process has loaded no SUNDIALS"
    return (f"{otherwise}. The probes see only this process, and no function whose address was "
            "taken before they were loaded, as ctypes does")
