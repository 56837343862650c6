"""Builds upstream's serial C examples against an unpatched SUNDIALS, and its parallel ones."""
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

from _mpi import compile_with_mpi, mpi_prefix, mpirun

ROOT = Path(__file__).resolve().parent.parent
FOLDERS = {"cvode": "serial", "cvodes": "serial", "ida": "serial", "idas": "serial",
           "kinsol": "serial", "arkode": "C_serial"}
PARALLEL_PACKAGES = ("cvode", "ida", "arkode", "kinsol")
RANKS = 4
# Those that do not run as they are. Some are too dear at their usual size.
PARALLEL_ARGUMENTS = {"cv_heat2D_p": "--np 2 2", "ark_heat2D_p": "--np 2 2",
                      "kin_heat2D_nonlin_p": "--np 2 2",
                      "ark_diffusion_reaction_p": "--np 2 2 --imex --mesh 32 32",
                      "ark_brusselator1D_task_local_nls": "--global-nls --tf 1"}
NEEDS_SUPERLU = re.compile(r"_(sps|slu)$")


@dataclass
class Example:
    """A built example, with the first run that upstream lists for it, and then the others."""
    name: str
    package: str
    command: list[str]
    other_commands: list[list[str]]
    is_parallel: bool = False


def compile_recorder(prefix: Path, folder: Path, compiler: str = "cc") -> list[str]:
    """Returns the arguments that link record_results.c into a program."""
    recorder = folder / "record_results.o"
    subprocess.run([compiler, "-c", "-O1", f"-I{prefix}/include",
                    ROOT / "bench" / "record_results.c", "-o", recorder], check=True)
    symbols = subprocess.run(["nm", recorder], check=True, text=True, stdout=subprocess.PIPE).stdout
    return [str(recorder), "-Wl,--no-as-needed",
            *(f"-Wl,--wrap={name}" for name in re.findall(r"__wrap_(\w+)", symbols))]


def compile_example(source: Path, package: str, prefix: Path, program: Path,
                    options: list[str]) -> None:
    headers = re.findall(r"sunlinsol/sunlinsol_(klu|lapack\w+)\.h", source.read_text())
    libraries = [package, *(f"sunlinsol{name}" for name in headers)]
    if (prefix / "lib" / "libsundials_core.so").exists():
        libraries.append("core")
    compiler = "c++" if source.suffix == ".cpp" else "cc"
    subprocess.run([compiler, "-w", "-O1", str(source), *options,
                    "-o", str(program), f"-I{prefix}/include",
                    "-I/usr/include/suitesparse", f"-L{prefix}/lib", f"-Wl,-rpath,{prefix}/lib",
                    *(f"-lsundials_{name}" for name in libraries), "-lm"], check=True)


def pristine_prefix(release: str) -> Path:
    variant = "pristine" if release == "7.1.1" else f"pristine-{release}"
    return Path(subprocess.run([ROOT / "cmake" / "variant", variant], check=True, text=True,
                               stdout=subprocess.PIPE).stdout.strip())


def is_stale(program: Path) -> bool:
    """It has the recorder linked in, whose format may have changed."""
    recorder = Path(__file__).with_name("record_results.c")
    return not program.exists() or program.stat().st_mtime < recorder.stat().st_mtime


def build_examples(release: str, folder: Path) -> Iterator[Example]:
    """Programs that are in the folder already are built again only if they are stale."""
    prefix = pristine_prefix(release)
    folder.mkdir(parents=True, exist_ok=True)
    options = compile_recorder(prefix, folder)
    for package, subfolder in FOLDERS.items():
        sources = prefix.parent / "source" / "examples" / package / subfolder
        listed = (sources / "CMakeLists.txt").read_text()
        for source in sorted(sources.glob("*.c")):
            runs = re.findall(rf'"{source.stem}\\;(?:([^"]*)\\;)?', listed)
            if not runs or NEEDS_SUPERLU.search(source.stem):
                continue
            program = folder / source.stem
            if is_stale(program):
                compile_example(source, package, prefix, program, options)
            first, *others = ([str(program), *arguments.split()] for arguments in runs)
            yield Example(source.stem, package, first, others)


def build_mass_examples(release: str, folder: Path) -> Iterator[Example]:
    """The two with a mass matrix. One is in C++, and the other gets KLU in place of SuperLU."""
    prefix = pristine_prefix(release)
    sources = prefix.parent / "source" / "examples" / "arkode"
    folder.mkdir(parents=True, exist_ok=True)
    options = compile_recorder(prefix, folder)
    text = (sources / "C_serial" / "ark_brusselator1D_FEM_slu.c").read_text()
    elements = folder / "ark_brusselator1D_FEM_klu.c"
    elements.write_text(re.sub(r"SuperLUMT\((\w+, \w+), num_threads", r"KLU(\1", text)
                        .replace("sunlinsol_superlumt.h", "sunlinsol_klu.h"))
    # The arguments choose the method, its order and iteration, and whether the masses vary.
    for source, runs in ((elements, [""]),
                         (sources / "CXX_serial" / "ark_kpr_Mt.cpp",
                          ["0 5", "1 4", "0 4 1", "1 -5", "0 3 0 -10 0", "0 4 0 -10 1 10 1"])):
        program = folder / source.stem
        if is_stale(program):
            compile_example(source, "arkode", prefix, program, options)
        first, *others = ([str(program), *arguments.split()] for arguments in runs)
        yield Example(source.stem, "arkode", first, others)


def build_parallel_examples(folder: Path) -> Iterator[Example]:
    """Those in C and C++ that need nothing but MPI."""
    prefix = mpi_prefix()
    folder.mkdir(parents=True, exist_ok=True)
    options = ["-O1", *compile_recorder(prefix, folder, "mpicc")]
    for package in PARALLEL_PACKAGES:
        sources = prefix.parent / "source" / "examples" / package
        for source in sorted([*sources.glob("*parallel/*.c"), *sources.glob("*parallel/*_p.cpp")]):
            program = folder / source.stem
            if is_stale(program):
                compile_with_mpi(source, [package, *["cvode"] * (package == "arkode")], program,
                                 options)
            arguments = PARALLEL_ARGUMENTS.get(source.stem, "").split()
            command = [*mpirun(RANKS), str(program), *arguments]
            yield Example(source.stem, package, command, [], is_parallel=True)
