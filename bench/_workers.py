"""Long-lived worker processes, each on one build of the SUNDIALS libraries."""
import json
import os
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Optional, Sequence


@dataclass
class Variant:
    """An installed SUNDIALS, its libraries in each layout, and the environment to run it in."""
    prefix: Path
    layouts: list[Path]
    environment: dict[str, str] = field(default_factory=dict)


def built_with(build: Path) -> tuple[str, Path]:
    """The release and the prefix of the SUNDIALS that a build folder's workers were built for."""
    try:
        release, prefix = (build / "bench" / "sundials.txt").read_text().splitlines()
    except OSError as cause:
        raise SystemExit(f"{build} is no build folder with benchmarks: {cause}")
    return release, Path(prefix)


class Worker:
    """Answers each line with a line of numbers. Ends the benchmark where it fails."""

    def __init__(self, command: Sequence[object], variant: Variant, layout: int,
                 run_file: Optional[Path] = None) -> None:
        environment = {name: value for name, value in os.environ.items()
                       if name == "SUNTIMER_CLOCK" or not name.startswith("SUNTIMER_")}
        libraries = variant.layouts[layout]
        environment.update(variant.environment, LD_LIBRARY_PATH=f"{libraries}:{variant.prefix}/lib")
        if run_file:
            run_file.unlink(missing_ok=True)
            environment["SUNTIMER_OUTPUT"] = str(run_file)
        self.run_file = run_file
        self.command = [str(word) for word in command]
        self.process = subprocess.Popen(self.command, env=environment, text=True, bufsize=1,
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        library = Path(self._read())
        if not library.parent.samefile(libraries):
            raise SystemExit(f"{self.command[0]} loaded {library}, not the one in {libraries}")

    def _read(self) -> str:
        assert self.process.stdout
        line: str = self.process.stdout.readline()
        if not line:
            raise SystemExit(f"{' '.join(self.command)} ended with status {self.process.wait()}")
        return line.rstrip("\n")

    def ask(self, *numbers: int) -> list[float]:
        print(*numbers, file=self.process.stdin, flush=True)
        return [float(word) for word in self._read().split()]

    def time(self, *numbers: int) -> float:
        return self.ask(*numbers)[0]

    def finish(self) -> dict[str, Any]:
        """Lets the worker end, and returns its run file: empty where it wrote none."""
        self.process.communicate()
        if self.process.returncode:
            raise SystemExit(f"{self.command[0]} ended with status {self.process.returncode}")
        if self.run_file and self.run_file.exists():
            return dict(json.loads(self.run_file.read_text(encoding="utf-8")))
        return {}


def count_instructions(command: Sequence[object], variant: Variant, request: Sequence[int],
                       stem: Path) -> tuple[int, list[float], dict[str, Any]]:
    """Instructions in the worker's last call of `measured`, its answer and its run file.

    The profile stays in <stem>.callgrind, for callgrind_annotate.
    """
    profile = stem.with_suffix(".callgrind")
    worker = Worker(["valgrind", "-q", "--tool=callgrind", "--toggle-collect=measured",
                     "--zero-before=measured", "--skip-plt=no",  # or stubs escape the zeroing
                     f"--callgrind-out-file={profile}", *command],
                    variant, 0, stem.with_suffix(".json"))
    answer = worker.ask(*request)
    run = worker.finish()
    totals = [line for line in profile.read_text(errors="replace").splitlines()
              if line.startswith("totals:")]
    return int(totals[0].split()[1]), answer, run
