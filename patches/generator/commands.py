"""The command lines of patches/apply, patches/generate and patches/dist."""

import argparse
import shlex
import sys
import tempfile
from pathlib import Path
from typing import Callable, NoReturn

from . import diff, pack, push, series, store
from .tree import REPOSITORY, Refusal, Tree, read_text


def run(command: Callable[[], int]) -> NoReturn:
    """Exits with the command's status, or with 2 and a message if it cannot do its work."""
    try:
        sys.exit(command())
    except (Refusal, OSError) as error:
        print(f"patches/{command.__name__}: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)


def apply() -> int:
    parser = argparse.ArgumentParser(
        description="Adds the timers to an unpacked SUNDIALS release, 6.0 or later. "
        "After a failure the tree is as it was.")
    parser.add_argument("tree", metavar="DIR", type=Path)
    parser.add_argument("--strict", action="store_true",
                        help="refuse a tree that the rules do not cover wholly")
    parser.add_argument("--generate", action="store_true",
                        help="fit a series to this tree even if its release has a stored one")
    options = parser.parse_args()

    tree = Tree(options.tree)
    stored = {} if options.generate else series.stored_for(tree)
    push.refuse_conflicts(tree, stored)
    # Generating also audits local edits. Without any, it gives the stored series.
    fitted = series.generate(tree)
    is_stored = ([*map(diff.without_positions, stored.values())] ==
                 [*map(diff.without_positions, fitted.patches.values())])
    for note in fitted.notes:
        print(f"patches/apply: {note}", file=sys.stderr)
    if fitted.notes and options.strict:
        raise Refusal(f"the rules do not cover all of {tree.root}, and --strict was given")

    state = push.state_folder(tree)
    with tempfile.TemporaryDirectory(prefix=".suntimer-", dir=tree.root) as scratch:
        push.stage(tree, fitted, Path(scratch, "staging"))
        push.commit(Path(scratch, "staging"), tree.root, Path(scratch))

    prefix = "" if state == ".pc" else f"QUILT_PC={state} "
    print(f"Patched SUNDIALS {tree.version} with {'the stored' if is_stored else 'a generated'} "
          "series. Configure it with -DSUNDIALS_USE_INSTRUMENTATION=ON.\n"
          f"To undo: cd {shlex.quote(str(tree.root))} && {prefix}quilt pop -a")
    return 0


def generate() -> int:
    parser = argparse.ArgumentParser(
        description="Rewrites the stored series from timer/, integrators/ and pristine releases.")
    parser.add_argument("trees", metavar="DIR", type=Path, nargs="*",
                        help="a pristine unpacked release, which is only read")
    parser.add_argument("--common", action="store_true",
                        help="only patches/common/, which needs no release")
    parser.add_argument("--check", action="store_true",
                        help="write nothing, and exit with 1 if a file is stale")
    options = parser.parse_args()
    if options.common == bool(options.trees):
        parser.error("give either pristine releases or --common")

    stale = store.stale(store.wanted([Tree(path) for path in options.trees]))
    if not options.check:
        store.write(stale)
    for path in stale:
        name = path.relative_to(REPOSITORY)
        print(f"{name} is stale; run `make patches`" if options.check else f"rewrote {name}")
    return 1 if stale and options.check else 0


def dist() -> int:
    parser = argparse.ArgumentParser(
        description="Writes one diff for `patch -p0 -i` and one archive of each stored series.")
    parser.add_argument("folder", metavar="OUTDIR", type=Path)
    folder = parser.parse_args().folder
    if store.stale(store.wanted([])):
        raise Refusal("patches/common/ is stale; run `make patches`")
    folder.mkdir(parents=True, exist_ok=True)
    licence = read_text(REPOSITORY / "LICENSE")
    for version in series.stored_versions():
        print(*pack.write(version, series.stored(version), licence, folder), sep="\n")
    return 0
