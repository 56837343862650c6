"""Reads a run file."""

import json
import os
from typing import Any, Dict, Union

_FORMAT_VERSION = 1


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
