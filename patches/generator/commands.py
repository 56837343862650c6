"""The command lines of patches/apply, patches/generate and patches/dist."""

import argparse
import shlex
import sys
import tempfile
from pathlib import Path
from typing import Callable, NoReturn

from . import pack, push, series, store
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
    stored = None if options.generate else series.stored_for(tree)
    state = push.state_folder(tree)
    with tempfile.TemporaryDirectory(prefix=".suntimer-", dir=tree.root) as scratch:
        staging = Path(scratch, "staging")
        staging.mkdir()
        if stored:
            push.stage(tree, stored, staging)
        generated = series.generate(tree)
        notes = generated.notes
        if stored:
            # A local edit may add a call that the stored series knows nothing of.
            notes += [f"{path} needs other probes than the stored series gives it; use --generate"
                      for path, text in generated.results.items()
                      if not (staging / path).exists() or read_text(staging / path) != text]
        else:
            push.stage(tree, generated.patches, staging)
        for note in notes:
            print(f"patches/apply: {note}", file=sys.stderr)
        if notes and options.strict:
            raise Refusal(f"the rules do not cover all of {tree.root}, and --strict was given")
        push.commit(staging, tree.root, Path(scratch))

    prefix = "" if state == ".pc" else f"QUILT_PC={state} "
    print(f"Patched SUNDIALS {tree.version} with {'the stored' if stored else 'a generated'} "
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
        print(*pack.write(version, series.stored(version) or {}, licence, folder), sep="\n")
    return 0
