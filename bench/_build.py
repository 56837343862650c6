"""Where the benchmarks find the checkout, its build and the variants of SUNDIALS."""
import argparse
import functools
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RELEASE = "7.1.1"


def absolute(path: str) -> Path:
    return Path(path).resolve()


def script_parser(description: str) -> argparse.ArgumentParser:
    """With the argument that `make bench` gives each script."""
    parser = argparse.ArgumentParser(description=description,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("build", type=absolute, help="the build folder")
    return parser


@functools.cache
def variant_prefix(kind: str, release: str = RELEASE) -> Path:
    """The variant is built if it is stale."""
    name = kind if release == RELEASE else f"{kind}-{release}"
    return Path(subprocess.check_output([ROOT / "cmake" / "variant", name], text=True).strip())
