"""Builds upstream's serial C examples against an unpatched SUNDIALS, and its parallel ones."""
import functools
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

from _build import ROOT, variant_prefix
from _mpi import mpirun

RECORDER = ROOT / "bench" / "record_results.c"
FOLDERS = {"cvode": "serial", "cvodes": "serial", "ida": "serial", "idas": "serial",
           "kinsol": "serial", "arkode": "C_serial"}
PARALLEL_PACKAGES = ("cvode", "ida", "arkode", "kinsol")
PARALLEL_VECTORS = ("nvecparallel", "nvecmpiplusx", "nvecmpimanyvector", "nvecserial")
RANKS = 4
# Those that do not run as they are. Some are too dear at their usual size.
PARALLEL_ARGUMENTS = {"cv_heat2D_p": "--np 2 2", "ark_heat2D_p": "--np 2 2",
                      "kin_heat2D_nonlin_p": "--np 2 2",
                      "ark_diffusion_reaction_p": "--np 2 2 --imex --mesh 32 32",
                      "ark_brusselator1D_task_local_nls": "--global-nls --tf 1"}
NEEDS_SUPERLU = re.compile(r"_(sps|slu)$")


@dataclass
class Example:
    source: Path
    package: str
    commands: list[list[str]]  # the runs that upstream lists for it
    is_parallel: bool

    @property
    def name(self) -> str:
        return self.source.stem


def has_mpi(prefix: Path) -> bool:
    return (prefix / "lib" / "libsundials_nvecparallel.so").exists()


def compile_program(source: Path, package: str, prefix: Path, program: Path,
                    options: list[str]) -> None:
    headers = re.findall(r"sunlinsol/sunlinsol_(klu|lapack\w+)\.h", source.read_text())
    libraries = [package, *(f"sunlinsol{name}" for name in headers)]
    compilers = {".c": "cc", ".cpp": "c++"}
    if has_mpi(prefix):
        libraries += [*["cvode"] * (package == "arkode"), *PARALLEL_VECTORS]
        compilers = {".c": "mpicc", ".cpp": "mpicxx"}
    if (prefix / "lib" / "libsundials_core.so").exists():
        libraries.append("core")
    subprocess.run([compilers[source.suffix], "-w", "-O1", source, *options,
                    "-o", program, f"-I{prefix}/include",
                    "-I/usr/include/suitesparse", f"-L{prefix}/lib", f"-Wl,-rpath,{prefix}/lib",
                    *(f"-lsundials_{name}" for name in libraries), "-lm"], check=True)


@functools.cache
def compile_recorder(prefix: Path, folder: Path) -> list[str]:
    """Returns the arguments that link it into a program."""
    folder.mkdir(parents=True, exist_ok=True)
    recorder = folder / "record_results.o"
    subprocess.run(["mpicc" if has_mpi(prefix) else "cc", "-c", "-O1", f"-I{prefix}/include",
                    RECORDER, "-o", recorder], check=True)
    symbols = subprocess.check_output(["nm", recorder], text=True)
    return [str(recorder), "-Wl,--no-as-needed",
            *(f"-Wl,--wrap={name}" for name in re.findall(r"__wrap_(\w+)", symbols))]


def build_example(source: Path, package: str, prefix: Path, folder: Path,
                  runs: list[str]) -> Example:
    """One that is in the folder already is built again only if the recorder has changed."""
    program = folder / source.stem
    if not program.exists() or program.stat().st_mtime < RECORDER.stat().st_mtime:
        compile_program(source, package, prefix, program, compile_recorder(prefix, folder))
    launcher = mpirun(RANKS) if has_mpi(prefix) else []
    commands = [[*launcher, str(program), *arguments.split()] for arguments in runs]
    return Example(source, package, commands, has_mpi(prefix))


def build_examples(release: str, folder: Path) -> Iterator[Example]:
    prefix = variant_prefix("pristine", release)
    for package, subfolder in FOLDERS.items():
        sources = prefix.parent / "source" / "examples" / package / subfolder
        listed = (sources / "CMakeLists.txt").read_text()
        for source in sorted(sources.glob("*.c")):
            runs = re.findall(rf'"{source.stem}\\;(?:([^"]*)\\;)?', listed)
            if runs and not NEEDS_SUPERLU.search(source.stem):
                yield build_example(source, package, prefix, folder, runs)


def build_mass_examples(release: str, folder: Path) -> Iterator[Example]:
    """The two with a mass matrix. One is in C++, and the other gets KLU in place of SuperLU."""
    prefix = variant_prefix("pristine", release)
    sources = prefix.parent / "source" / "examples" / "arkode"
    folder.mkdir(parents=True, exist_ok=True)
    text = (sources / "C_serial" / "ark_brusselator1D_FEM_slu.c").read_text()
    elements = folder / "ark_brusselator1D_FEM_klu.c"
    elements.write_text(re.sub(r"SuperLUMT\((\w+, \w+), num_threads", r"KLU(\1", text)
                        .replace("sunlinsol_superlumt.h", "sunlinsol_klu.h"))
    yield build_example(elements, "arkode", prefix, folder, [""])
    # The arguments choose the method, its order and iteration, and whether the masses vary.
    yield build_example(sources / "CXX_serial" / "ark_kpr_Mt.cpp", "arkode", prefix, folder,
                        ["0 5", "1 4", "0 4 1", "1 -5", "0 3 0 -10 0", "0 4 0 -10 1 10 1"])


def build_parallel_examples(folder: Path) -> Iterator[Example]:
    """Those in C and C++ that need nothing but MPI."""
    prefix = variant_prefix("mpi")
    for package in PARALLEL_PACKAGES:
        sources = prefix.parent / "source" / "examples" / package
        for source in sorted([*sources.glob("*parallel/*.c"), *sources.glob("*parallel/*_p.cpp")]):
            yield build_example(source, package, prefix, folder,
                                [PARALLEL_ARGUMENTS.get(source.stem, "")])
