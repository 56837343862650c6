"""Adds regions, labels and component names to the report. Without a recorder in the process, these
check their arguments and record nothing."""

import functools
import inspect
from typing import Any, Callable, Iterable, List, Optional, TypeVar, cast

from . import _recorder
from ._text import encode

_Function = TypeVar("_Function", bound=Callable[..., Any])


class timer:
    """Times a region under this name: `with timer("output"):`, or `@timer("output")` on a function.

    Regions may nest and recurse. What a solver does inside one appears below it in the call tree.
    """

    def __init__(self, name: str) -> None:
        self._name = encode(name, "a timer's name")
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
    arguments = encode(key, "a label's key"), encode(text, "a label's text", may_be_empty=True)
    _recorder.note("SUNTimer_SetLabel", *arguments)


def set_value(key: str, value: float) -> None:
    """Gives the run a number, such as an error that `sweep --require` can bound."""
    arguments = encode(key, "a value's key"), float(value)
    _recorder.note("SUNTimer_SetValue", *arguments)


def set_component_names(names: Iterable[str]) -> None:
    """Names the components of the solution, in their order. An empty name skips one."""
    if isinstance(names, str):
        raise TypeError(f"give a list of names, not the one str {names!r}")
    encoded = [encode(name, "a component's name", may_be_empty=True) for name in names]
    for index, name in enumerate(encoded):
        if name:
            _recorder.note("SUNTimer_SetComponentName", index, name)
