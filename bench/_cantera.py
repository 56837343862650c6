"""Takes Cantera from the environment that `.ci/run conda` leaves, or makes one with micromamba."""
import os
import shutil
import subprocess
from pathlib import Path
from typing import Optional

NOT_MEASURED = "\nCantera was not measured: that needs micromamba on PATH."


def find_cantera(build: Path) -> Optional[Path]:
    """A Python that has it."""
    prefix = Path(os.environ.get("SUNTIMER_CONDA", build / "conda"), "cantera").resolve()
    if not (prefix / "bin" / "python").exists():
        if not shutil.which("micromamba"):
            return None
        subprocess.run(["micromamba", "create", "--quiet", "--yes", "--prefix", prefix,
                        "--override-channels", "-c", "conda-forge", "cantera=3.2"], check=True)
    return prefix / "bin" / "python"
