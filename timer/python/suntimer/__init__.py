"""Adds regions, labels and component names to suntimer's report of this process.

    import suntimer

    suntimer.set_component_names(["T", *gas.species_names])
    with suntimer.timer("ignition"):
        network.advance(1.0)

Run the script with `suntimer run -- python script.py`. Without a recorder in the process, these
functions check their arguments and record nothing.
"""

import functools
import inspect
import json
import os
from typing import Any, Callable, Dict, Iterable, List, Optional, TypeVar, Union, cast

from . import _recorder

__all__ = ["timer", "set_label", "set_value", "set_component_names", "read"]

_FORMAT_VERSION = 1

_Function = TypeVar("_Function", bound=Callable[..., Any])


def _encode(text: str, what: str, may_be_empty: bool = False) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"{what} must be a str, not {text!r}")
    if "\0" in text:
        raise ValueError(f"{what} cannot hold a NUL character: {text!r}")
    if not text and not may_be_empty:
        raise ValueError(f"{what} cannot be empty")
    return text.encode("utf-8", "backslashreplace")


class timer:
    """Times a region under this name: `with timer("output"):`, or `@timer("output")` on a function.

    Regions may nest and recurse. What a solver does inside one appears below it in the call tree.
    """

    def __init__(self, name: str) -> None:
        self._name = _encode(name, "a timer's name")
        self._id: Optional[int] = None
        self._started: List[bool] = []  # for each open visit, whether a recorder saw its start

    def __enter__(self) -> None:
        recorder = _recorder.find()
        if recorder and self._id is None:
            self._id = recorder.SUNTimer_Register(self._name)
        recorded = self._id is not None and self._id >= 0
        self._started.append(recorded)
        if recorder and recorded:
            recorder.SUNTimer_Start(self._id)

    def __exit__(self, *exception: object) -> None:
        recorder = _recorder.find()
        if self._started.pop() and recorder:
            recorder.SUNTimer_Stop(self._id)

    def __call__(self, function: _Function) -> _Function:
        if (inspect.isgeneratorfunction(function) or inspect.iscoroutinefunction(function)
                or inspect.isasyncgenfunction(function)):
            raise TypeError(f"{function.__name__} returns before its work is done; "
                            "use 'with timer(...)' inside it")

        @functools.wraps(function)
        def timed(*arguments: Any, **keywords: Any) -> Any:
            with self:
                return function(*arguments, **keywords)

        return cast(_Function, timed)


def set_label(key: str, text: str) -> None:
    """Gives the run a text, for reports and comparisons. A key keeps its latest."""
    arguments = _encode(key, "a label's key"), _encode(text, "a label's text", may_be_empty=True)
    recorder = _recorder.find()
    if recorder:
        recorder.SUNTimer_SetLabel(*arguments)


def set_value(key: str, value: float) -> None:
    """Gives the run a number, such as an error that `sweep --require` can bound."""
    arguments = _encode(key, "a value's key"), float(value)
    recorder = _recorder.find()
    if recorder:
        recorder.SUNTimer_SetValue(*arguments)


def set_component_names(names: Iterable[str]) -> None:
    """Names the components of the solution, in their order. An empty name skips one."""
    if isinstance(names, str):
        raise TypeError(f"give a list of names, not the one str {names!r}")
    encoded = [_encode(name, "a component's name", may_be_empty=True) for name in names]
    recorder = _recorder.find()
    for index, name in enumerate(encoded):
        if recorder and name:
            recorder.SUNTimer_SetComponentName(index, name)


def read(path: Union[str, "os.PathLike[str]"]) -> Dict[str, Any]:
    """A run file's members, as docs/run-file.md lists them. All of its `values` are floats."""
    with open(path, "rb") as stream:
        try:
            run = json.load(stream)
        except ValueError as cause:
            raise ValueError(f"{path} is not a run file: {cause}") from None
    if not isinstance(run, dict) or run.get("format") != "suntimer-run":
        raise ValueError(f"{path} is not a run file: its format is not 'suntimer-run'")
    if run.get("version") != _FORMAT_VERSION:
        raise ValueError(f"{path} has version {run.get('version')}, and this module reads "
                         f"version {_FORMAT_VERSION}")
    run["values"] = {key: float(value) for key, value in run.get("values", {}).items()}
    run.setdefault("complete", True)
    return run
