"""Times a block, and has the command show the result."""

import contextlib
import ctypes
import html
import json
import os
import subprocess
import tempfile
import threading
import warnings
from pathlib import Path
from typing import Any, Dict, Iterator, Optional, Union

from . import _install, _probes, _reach, _recorder
from ._run_file import read

_is_open = threading.Lock()  # a process has one recorder, which a profile starts anew

# The page gets a frame of its own, since it has its own styles and script.
_FRAME = ('<iframe title="suntimer report" style="width:100%;height:40rem;border:0" onload="'
          "const page = this.contentDocument.documentElement; "
          "new ResizeObserver(() => this.style.height = page.offsetHeight + 20 + 'px')"
          '.observe(page)" srcdoc="{}"></iframe>')


class Run:
    """What `profile` measured. It prints as the report, and a notebook shows it as the page."""

    def __init__(self) -> None:
        self._file: Optional[bytes] = None
        self._data: Dict[str, Any] = {}

    @property
    def data(self) -> Dict[str, Any]:
        """The run file's members, as `read` gives them."""
        self._require_end()
        return self._data

    def save(self, path: Union[str, "os.PathLike[str]"]) -> None:
        """Writes the run in the format that the extension names, such as .json or .html."""
        self._report("-o", os.path.abspath(path))

    def __repr__(self) -> str:
        return self._report().rstrip() if self._file else "<suntimer.Run, whose block is running>"

    def _repr_html_(self) -> Optional[str]:
        if not self._file:
            return None
        with tempfile.TemporaryDirectory() as folder:
            page = Path(folder, "run.html")
            self.save(page)
            return _FRAME.format(html.escape(page.read_text("utf-8")))

    def _require_end(self) -> bytes:
        if not self._file:
            raise RuntimeError("a profile has its figures only after its block has ended")
        return self._file

    def _report(self, *options: str) -> str:
        # Under `suntimer run`, the command must not count as one of the program's processes.
        environment = {key: text for key, text in os.environ.items()
                       if not key.startswith("SUNTIMER_") and key != "LD_PRELOAD"}
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "run.json")
            path.write_bytes(self._require_end())
            done = subprocess.run([_install.command(), "report", path, *options], env=environment,
                                  capture_output=True, encoding="utf-8", errors="replace")
        if done.returncode:
            raise RuntimeError(done.stderr.strip())
        return done.stdout

    def _take(self, recorder: Any, has_changed_solver: bool) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "run.json")
            if recorder.SUNTimer_Write(os.fsencode(path)):
                raise OSError(f"suntimer cannot write the profile to {path}")
            members = json.loads(path.read_bytes())
            # These outlast a reset, and may be of an earlier block's integrator.
            if not has_changed_solver:
                members.pop("unused_callbacks", None)
                members.get("labels", {}).pop("solver", None)
            if not members.get("solvers"):
                members.get("labels", {}).pop("choices", None)
            self._file = json.dumps(members).encode()
            path.write_bytes(self._file)
            self._data = read(path)


Run.__module__ = "suntimer"


def _start_anew(recorder: Any) -> None:
    """Whoever asked for a report of the whole process still gets all of it."""
    probes = _probes.load()
    is_wanted = bool(os.environ.get("SUNTIMER_OUTPUT", "").strip())
    if is_wanted and not (_recorder.is_in(probes) and probes.SUNTimer_ControlSetAside() == 0):
        raise RuntimeError("a profile would cut short the report that SUNTIMER_OUTPUT asks for; "
                           "unset that, or use 'suntimer run'")
    recorder.SUNTimer_Reset()


def _calls_apart() -> int:
    """Calls of solvers' functions that the probes have timed, if the recorder is not theirs."""
    probes = _probes.load()
    if _recorder.is_in(probes):
        return 0
    probes.SUNTimer_Calls.restype = ctypes.c_longlong
    timers = b"FEVAL", b"FEVAL_JACOBIAN_GENERATION", b"FEVAL_PRE_SETUP"
    return sum(probes.SUNTimer_Calls(probes.SUNTimer_Register(name)) for name in timers)


def _complaint(run: Run, before: _probes.Status, apart_before: int) -> Optional[str]:
    if not run.data.get("solvers"):
        cause = _reach.cause(before, "no solver was called in the block")
        return f"suntimer.profile() timed no solver: {cause}"
    if _probes.status().unseen_calls > before.unseen_calls and _recorder.is_in(_probes.load()):
        return f"suntimer.profile() lacks some solves: {_reach.MADE_TOO_EARLY}"
    if _calls_apart() > apart_before:
        return ("suntimer.profile() lacks some calls: an instrumented SUNDIALS was loaded before "
                "the probes, and records apart. Call suntimer.use('own') before its import")
    return None


@contextlib.contextmanager
def profile() -> Iterator[Run]:
    """Times the solvers and regions of a `with` block, on all threads of this process.

    The run has its figures after the block, also if an exception has ended that.
    """
    before = _probes.status()
    apart_before = _calls_apart()
    recorder = _recorder.find()
    if not _is_open.acquire(blocking=False):
        raise RuntimeError("another suntimer.profile() is running; time its parts with timer()")
    run = Run()
    try:
        _start_anew(recorder)
        try:
            yield run
        finally:
            run._take(recorder, _probes.status().changes > before.changes)
    except Exception as raised:
        _probes.raise_refusal(before, raised)
        raise
    finally:
        _is_open.release()
    _probes.raise_refusal(before, None)
    complaint = _complaint(run, before, apart_before)
    if complaint:
        warnings.warn(complaint, RuntimeWarning, stacklevel=3)
