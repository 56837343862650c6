"""Gives integrators a set-up by name, and says so if it reaches none."""

import atexit
import os
import sys
import warnings
from typing import Optional

from . import _probes, _reach
from ._text import encode

_NONE_MADE = "no integrator was made under it; Cantera, for one, makes its own at the first step"

_current: Optional["use"] = None
_forks = 0  # after one, the integrators may have been made in a worker


class use:
    """Integrators made from now on get this set-up, such as "klu" or "spgmr+ilut:maxl=20".

    As `with use(name):` it holds for those that are made inside the block. A name that cannot be
    read raises ValueError. An integrator that cannot have it fails, and its package raises its own
    exception, which the end of the block turns into `Refused`.
    """

    def __init__(self, name: str) -> None:
        self._name = name
        self._encoded = encode(name, "the name of a set-up")
        self._begin()
        self._check_for_obstacle()
        _watch_cells()

    def __enter__(self) -> None:
        if _current is not self:
            self._begin()

    def __exit__(self, kind: object, raised: Optional[BaseException], trace: object) -> None:
        _make_current(self._outer)
        _probes.raise_refusal(self._before, raised)
        if not raised and self._is_unused():
            self._warn(_reach.cause(self._before, _NONE_MADE), stacklevel=3)

    def __repr__(self) -> str:
        return f"suntimer.use({self._name!r})"

    def _begin(self) -> None:
        self._outer = _current
        self._before = _probes.status()
        self._forks_before = _forks
        self._modules_at_check = 0
        self._may_warn = self._name.strip().lower() != "own"
        _make_current(self)

    def _is_unused(self) -> bool:
        now = _probes.status()
        may_have_workers = _forks > self._forks_before and now.libraries > 0
        is_used = now.integrators > self._before.integrators or may_have_workers
        return self._may_warn and not is_used

    def _check_for_obstacle(self) -> None:
        """A search is slow, so it is repeated only after an import."""
        if self._is_unused() and self._modules_at_check != len(sys.modules):
            self._modules_at_check = len(sys.modules)
            obstacle = None if _probes.status().libraries else _reach.obstacle()
            if obstacle:
                self._warn(obstacle, stacklevel=4)

    def _complaint(self, cause: str) -> str:
        return f"{self} changes nothing: {cause}"

    def _warn(self, cause: str, stacklevel: int) -> None:
        self._may_warn = False
        warnings.warn(self._complaint(cause), RuntimeWarning, stacklevel)


def _make_current(chosen: Optional[use]) -> None:
    global _current
    _probes.use(chosen._encoded if chosen else None)
    _current = chosen


def _check_after_cell(result: object) -> None:
    if _current:
        _current._check_for_obstacle()


def _watch_cells() -> None:
    """Nobody sees a notebook's exit, and its package may be imported in a later cell."""
    ipython = sys.modules.get("IPython")
    shell = ipython.get_ipython() if ipython else None
    if shell:
        shell.events.register("post_run_cell", _check_after_cell)


@atexit.register
def _check_at_exit() -> None:
    if _current and _current._is_unused():
        print(_current._complaint(_reach.cause(_current._before, _NONE_MADE)), file=sys.stderr)


def _count_fork() -> None:
    global _forks
    _forks += 1


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_parent=_count_fork)
