"""Watching the processes that a test has started."""

import time
from pathlib import Path


def is_running(pid):
    """False also for a zombie, which an orphan can stay for long in a container."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def time_out(case, seconds, command, started):
    """Sweeps a command that does not end, with a time limit. Where a busy machine has not got as
    far as `started()` by then, it tries again with twice the limit. Returns the limit that held,
    and the output."""
    while True:
        text = case.suntimer("sweep", "--timeout", seconds, "-o", f"runs {seconds}", "--", *command,
                             status=1).stdout
        if started() or seconds > 60:
            return seconds, text
        seconds *= 2


def eventually(condition):
    """Whether the condition comes true within a minute."""
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()
