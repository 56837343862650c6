"""Gets the source of a SUNDIALS release: the user's own, Debian's, or upstream's."""

from __future__ import annotations

import contextlib
import fcntl
import hashlib
import os
import re
import shutil
import subprocess
import tempfile
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple


class Failure(Exception):
    """What went wrong and what to do about it, in words for the user."""


class Release(NamedTuple):
    """Where a release is published, and the SHA-256 of each archive."""

    suite: str
    debian_sha256: str
    upstream_sha256: str


DEFAULT = "7.1.1"
KNOWN = {
    "7.1.1": Release("trixie",
                     "8ed409272af77e958d0ac02fd72199d8643063faf2aa61811e5c615d7db5cf8e",
                     "ea7d6edfb52448ddfdc1ec48f89a721fe6c0a259c10f8ef56f60fcded87a94bb"),
    "6.4.1": Release("bookworm",
                     "c61157f1d4be06c704bea40cb131eb63ba2dada161989071604d0a0959cdf04a",
                     "7bf10a8d2920591af3fba2db92548e91ad60eb7241ab23350a9b1bc51e05e8d0"),
}
UPSTREAM = "https://github.com/LLNL/sundials/releases/download/v{0}/sundials-{0}.tar.gz"
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Waits until no other process works on `folder`, which may be deleted meanwhile."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with open(folder.parent / f".{folder.name}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def run(*command: str | Path, cwd: Path | None = None) -> str:
    """Returns a command's output, or raises Failure with the end of it."""
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise Failure("\n".join((done.stderr or done.stdout).splitlines()[-10:]))
    return done.stdout


def sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def version_of(tree: Path) -> str:
    """The release number of an unpacked tree."""
    lists = tree / "CMakeLists.txt"
    text = lists.read_text(errors="replace") if lists.is_file() else ""
    parts = re.findall(r'set\(PACKAGE_VERSION_(?:MAJOR|MINOR|PATCH) "(\d+)"', text, re.IGNORECASE)
    if len(parts) != 3 or not (tree / "src" / "sundials").is_dir():
        raise Failure("it is no SUNDIALS release: expected its CMakeLists.txt and src/sundials")
    return ".".join(parts)


def debian_codename() -> str | None:
    """The name of this Debian release, or None on any other system."""
    path = Path("/etc/os-release")
    lines = path.read_text().splitlines() if path.exists() else []
    facts = {key: value.strip('"') for key, _, value in (line.partition("=") for line in lines)}
    return facts.get("VERSION_CODENAME", "") if facts.get("ID") == "debian" else None


def debian_mirrors() -> list[str]:
    """The archives that apt takes this system's own suite from. Needs no package lists."""
    suites = (debian_codename(), "oldstable", "stable", "testing", "unstable", "sid")
    targets = run("apt-get", "indextargets", "--no-release-info", "--format",
                  "$(RELEASE) $(COMPONENT) $(REPO_URI)")
    rows = (line.split(" ", 2) for line in targets.splitlines())
    return list(dict.fromkeys(row[2] for row in rows if row[0] in suites and row[1] == "main"))


def from_mirror(mirror: str, suite: str, folder: Path) -> Path:
    """Downloads the suite's .orig archive, whatever its Debian revision, as any user."""
    state = Path(tempfile.mkdtemp(dir=folder))
    (state / "lists" / "partial").mkdir(parents=True)
    mirror = mirror.replace(" ", "%20")
    (state / "sources.list").write_text(f"deb-src [signed-by={KEYRING}] {mirror} {suite} main\n")
    (state / "apt.conf").write_text(
        "#clear APT::Update::Post-Invoke;\n#clear APT::Update::Post-Invoke-Success;\n")
    apt = ["apt-get", "-qq", "-c", str(state / "apt.conf")]
    for option in (f"Dir::Etc::SourceList={state}/sources.list", "Dir::Etc::SourceParts=-",
                   f"Dir::State::Lists={state}/lists", f"Dir::Cache={state}", "Acquire::Retries=2",
                   "APT::Update::Error-Mode=any", "APT::Sandbox::User="):
        apt += ["-o", option]
    run(*apt, "update")
    run(*apt, "source", "--download-only", "--tar-only", "--only-source", "sundials", cwd=state)
    for archive in state.glob("sundials_*.orig.tar.*"):
        return archive
    raise Failure(f"{mirror} has no .orig archive of sundials in {suite}")


def from_debian(suite: str, folder: Path) -> Path:
    causes = []
    for mirror in debian_mirrors():
        try:
            return from_mirror(mirror, suite, folder)
        except Failure as cause:
            causes.append(str(cause))
    raise Failure("\n".join(causes) or "apt is set up with no Debian mirror")


def from_upstream(version: str, folder: Path) -> Path:
    with urllib.request.urlopen(UPSTREAM.format(version), timeout=60) as response:
        with open(folder / "archive", "wb") as archive:
            shutil.copyfileobj(response, archive)
    return folder / "archive"


def download(version: str, folder: Path) -> Path:
    """Returns a checked archive of a known release, inside `folder`."""
    release = KNOWN[version]
    try:
        if debian_codename() is None:
            archive, expected = from_upstream(version, folder), release.upstream_sha256
        else:
            archive, expected = from_debian(release.suite, folder), release.debian_sha256
        if sha256(archive) != expected:
            raise Failure(f"the download is corrupt: its SHA-256 is {sha256(archive)}, "
                          f"not {expected}")
    except (Failure, OSError) as cause:
        raise Failure(f"cannot download SUNDIALS {version}:\n{cause}\n"
                      f"Try again, or get {UPSTREAM.format(version)}\n"
                      "by other means and add SUNDIALS_SOURCE=<that file> to the command.")
    return archive


def unpack(archive: Path, scratch: Path, tree: Path) -> None:
    """Makes `tree` from an archive that holds a release, at its top or in one folder."""
    top = scratch / "unpacked"
    top.mkdir()
    try:
        run("cmake", "-E", "tar", "xf", archive, cwd=top)
    except Failure as cause:
        raise Failure(f"it is damaged or no tar or zip archive; get it again:\n{cause}")
    inner = [lists.parent for lists in top.glob("*/CMakeLists.txt")]
    if len(inner) == 1 and not (top / "CMakeLists.txt").exists():
        top = inner[0]
    version_of(top)
    top.rename(tree)


def published(version: str, cache: Path) -> Path:
    """The unpacked tree of a known release, downloaded into `cache` on first use."""
    if version not in KNOWN:
        raise Failure(f"only SUNDIALS {' and '.join(KNOWN)} can be downloaded and checked, not "
                      f"'{version}'. For another release give SUNDIALS_SOURCE=<folder or archive>.")
    tree = cache / f"sundials-{version}"
    with locked(tree):
        if not tree.exists():
            with tempfile.TemporaryDirectory(dir=cache) as scratch:
                unpack(download(version, Path(scratch)), Path(scratch), tree)
    return tree


def supplied(name: str, cache: Path) -> Path:
    """The tree that the user names: a folder as it is, an archive unpacked into `cache`."""
    source = Path(os.path.expanduser(name)).resolve()
    try:
        if source.is_dir():
            version_of(source)
            return source
        if not source.is_file():
            raise Failure("no such folder or file")
        tree = cache / sha256(source)[:16]
        with locked(tree):
            if not tree.exists():
                with tempfile.TemporaryDirectory(dir=cache) as scratch:
                    unpack(source, Path(scratch), tree)
        return tree
    except Failure as cause:
        raise Failure(f"SUNDIALS_SOURCE={name}: {cause}")


def find(version: str | None, cache: Path) -> Path:
    """The pristine tree of `version`; for None, the one that the environment asks for."""
    asked = os.environ.get("SUNDIALS_VERSION", "").strip().lower().removeprefix("v")
    source = os.environ.get("SUNDIALS_SOURCE")
    if source:
        tree = supplied(source, cache)
        found = version_of(tree)
        if asked not in ("", found):
            raise Failure(f"SUNDIALS_SOURCE={source} holds {found}, but SUNDIALS_VERSION={asked}")
        if version in (None, found):
            return tree
    return published(version or asked or DEFAULT, cache)
