"""Watching the processes that a test has started."""

import time
from pathlib import Path


def is_running(pid):
    """False also for a zombie, which an orphan can stay for long in a container."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def eventually(condition):
    """Whether the condition comes true within a minute."""
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()
