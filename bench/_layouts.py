"""The same SUNDIALS, linked at each of the four places that a function can have in a cache line.

Any patch moves the code behind it, and where a hot loop lands changes a solve by several percent,
in either direction. Only the mean over these places tells what the patch itself costs.

Which code shares the processor's caches with which still moves that mean.
Shuffled links also draw the order of the objects and the place of each library in its page.
"""
import random
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import Optional

LAYOUTS = 4
PADDING = '.text\n.skip {}\n.section .note.GNU-stack,"",%progbits\n'


def link_commands(prefix: Path) -> dict[str, list[str]]:
    """By soname, how CVODE and its dependencies were linked in the Ninja build beside `prefix`.

    Empty where there is no such build, or where the installed libraries are not the built ones.
    """
    build = prefix.parent / "build"
    if not (build / "build.ninja").exists():
        return {}
    listing = subprocess.run(["ninja", "-t", "commands", "sundials_cvode_shared"], cwd=build,
                             stdout=subprocess.PIPE, text=True, check=True).stdout
    commands = {}
    for line in listing.splitlines():
        words = [word for word in shlex.split(line)
                 if word not in (":", "&&") and "--dependency-file" not in word]
        if "-shared" in words:
            soname = next(word for word in words if "-soname," in word).split(",")[-1]
            built = build / words[words.index("-o") + 1]
            if built.stat().st_size != (prefix / "lib" / soname).stat().st_size:
                return {}
            commands[soname] = words
    return commands


def shuffled(words: list[str], generator: random.Random) -> list[str]:
    """A link command with its objects in another order."""
    objects = [word for word in words if word.endswith(".o")]
    generator.shuffle(objects)
    return [objects.pop() if word.endswith(".o") else word for word in words]


def relink(prefix: Path, folder: Path, shuffle: Optional[int] = None) -> list[Path]:
    """A folder of libraries for each layout; failing that, the installed one each time.

    `shuffle` is the seed of a shuffled link.
    """
    commands = link_commands(prefix)
    if not commands:
        print(f"{prefix} has no matching Ninja build beside it: it is measured in one layout only, "
              "which can move its figures by several percent.")
        return [prefix / "lib"] * LAYOUTS
    shutil.rmtree(folder, ignore_errors=True)
    layouts = [folder / str(index) for index in range(LAYOUTS)]
    for soname, words in commands.items():
        offset = 0
        if shuffle is not None:
            generator = random.Random(f"{shuffle} {soname}")
            offset = 64 * generator.randrange(64)
            words = shuffled(words, generator)
        at = words.index("-o")
        for index, layout in enumerate(layouts):
            layout.mkdir(parents=True, exist_ok=True)
            (layout / "padding.s").write_text(PADDING.format(offset + 16 * (index + 1)))
            subprocess.run([*words[:at], "-o", layout / soname, layout / "padding.s",
                            *words[at + 2:]], cwd=prefix.parent / "build", check=True)
    return layouts
