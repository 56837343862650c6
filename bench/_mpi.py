"""Builds programs on a SUNDIALS with MPI, and starts their ranks on this machine."""
import functools
import os
import subprocess
from pathlib import Path
from typing import Sequence

ROOT = Path(__file__).resolve().parent.parent
VECTORS = ("nvecparallel", "nvecmpiplusx", "nvecmpimanyvector", "nvecserial")
# Loopback and shared memory alone. A rank that waits leaves its core to the others.
PARAMETERS = {"pml": "ob1", "btl": "self,vader", "plm": "isolated", "oob_tcp_if_include": "lo",
              "btl_vader_single_copy_mechanism": "none", "mpi_yield_when_idle": "1"}
TIMED_OUT = 110  # mpirun's exit status


@functools.cache
def mpi_prefix() -> Path:
    return Path(subprocess.run([ROOT / "cmake" / "variant", "mpi"], check=True, text=True,
                               stdout=subprocess.PIPE).stdout.strip())


def compile_with_mpi(source: Path, packages: Sequence[str], program: Path,
                     options: Sequence[str]) -> None:
    prefix = mpi_prefix()
    subprocess.run(["mpicc" if source.suffix == ".c" else "mpicxx", "-w", source, *options,
                    "-o", program, f"-I{prefix}/include", f"-L{prefix}/lib",
                    f"-Wl,-rpath,{prefix}/lib",
                    *(f"-lsundials_{name}" for name in (*packages, *VECTORS, "core")), "-lm"],
                   check=True)


def mpirun(ranks: int, most_seconds: int = 120) -> list[str]:
    """The words before the program."""
    words = ["mpirun", "--oversubscribe", "--timeout", str(most_seconds), "-n", str(ranks)]
    for name, value in PARAMETERS.items():
        words += ["--mca", name, value]
    return words + ["--allow-run-as-root"] * (os.geteuid() == 0)
