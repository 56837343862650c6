"""Starts a program's ranks on this machine."""
import os

# Loopback and shared memory alone. A rank that waits leaves its core to the others.
PARAMETERS = {"pml": "ob1", "btl": "self,vader", "plm": "isolated", "oob_tcp_if_include": "lo",
              "btl_vader_single_copy_mechanism": "none", "mpi_yield_when_idle": "1"}
TIMED_OUT = 110  # mpirun's exit status


def mpirun(ranks: int, most_seconds: int = 120) -> list[str]:
    """The words before the program."""
    words = ["mpirun", "--oversubscribe", "--timeout", str(most_seconds), "-n", str(ranks)]
    for name, value in PARAMETERS.items():
        words += ["--mca", name, value]
    return words + ["--allow-run-as-root"] * (os.geteuid() == 0)
