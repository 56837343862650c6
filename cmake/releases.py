"""Gets the source of a SUNDIALS release: the user's own, Debian's, or upstream's."""

from __future__ import annotations

import contextlib
import fcntl
import hashlib
import http.client
import os
import re
import subprocess
import tempfile
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple


class Failure(Exception):
    """What went wrong and what to do about it, in words for the user."""


class Archive(NamedTuple):
    """A line of releases.txt."""

    version: str
    place: str  # a key of UPSTREAM, or a suite of Debian
    sha256: str


DEFAULT = "7.1.1"
KNOWN = [Archive(*line.split())
         for line in Path(__file__).with_name("releases.txt").read_text().splitlines()
         if line and not line.startswith("#")]
UPSTREAM = {
    "release": "https://github.com/LLNL/sundials/releases/download/v{0}/sundials-{0}.tar.gz",
    "tag": "https://github.com/LLNL/sundials/archive/v{0}.tar.gz",
}
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Waits until no other process works on `folder`, which may be deleted meanwhile."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with open(folder.parent / f".{folder.name}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def run(*command: str | Path, cwd: Path | None = None) -> subprocess.CompletedProcess[str]:
    """Runs a command. If it fails, raises Failure with the end of its output."""
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise Failure("\n".join((done.stderr or done.stdout).splitlines()[-10:]))
    return done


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
    rows = (line.split(" ", 2) for line in targets.stdout.splitlines())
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


def from_upstream(address: str, folder: Path) -> Path:
    archive = folder / "archive"
    try:
        with urllib.request.urlopen(address, timeout=60) as response:
            archive.write_bytes(response.read())
    except http.client.IncompleteRead as cut:
        raise Failure(f"{address}: the transfer was cut off after {len(cut.partial)} bytes")
    except (OSError, http.client.HTTPException) as cause:
        raise Failure(f"{address}: {cause}")
    return archive


def check(archive: Path, expected: str) -> None:
    if sha256(archive) != expected:
        raise Failure("the archive is corrupt or another one: its SHA-256 is "
                      f"{sha256(archive)}, not {expected}")


def download(wanted: Archive, folder: Path) -> Path:
    """Returns the checked archive, inside `folder`."""
    try:
        if wanted.place in UPSTREAM:
            archive = from_upstream(UPSTREAM[wanted.place].format(wanted.version), folder)
        else:
            archive = from_debian(wanted.place, folder)
        check(archive, wanted.sha256)
    except (Failure, OSError) as cause:
        raise Failure(f"cannot download SUNDIALS {wanted.version}:\n{cause}\n"
                      f"Try again, or get {UPSTREAM['release'].format(wanted.version)}\n"
                      "by other means and add SUNDIALS_SOURCE=<that file> to the command.")
    return archive


def unpack(archive: Path, scratch: Path) -> Path:
    """Returns the release that an archive holds at its top or in one folder, inside `scratch`."""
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
    return top


def users_sum() -> str:
    """SUNDIALS_SHA256 in its plain form, or nothing."""
    given = os.environ.get("SUNDIALS_SHA256", "").strip()
    if given and not re.fullmatch(r"[0-9a-fA-F]{64}", given):
        raise Failure(f"SUNDIALS_SHA256 is 64 hexadecimal digits, not '{given}'")
    return given.lower()


def archive_of(version: str) -> Archive:
    """The archive with the user's sum, or else Debian's on Debian, or else upstream's."""
    if not re.fullmatch(r"\d+\.\d+\.\d+", version):
        raise Failure(f"SUNDIALS_VERSION is three numbers such as {DEFAULT}, not '{version}'")
    if int(version.split(".")[0]) < 6:
        raise Failure(f"SUNDIALS {version} is too old: the timers need 6.0.0 or later")
    known = [archive for archive in KNOWN if archive.version == version]
    if users_sum():
        return next((archive for archive in known if archive.sha256 == users_sum()),
                    Archive(version, "release", users_sum()))
    debians = [archive for archive in known if archive.place not in UPSTREAM]
    if debians and debian_codename() is not None:
        return debians[0]
    for archive in known:
        if archive.place in UPSTREAM:
            return archive
    raise Failure(f"no checksum of SUNDIALS {version} is known. Add SUNDIALS_SHA256=<the SHA-256 "
                  f"of {UPSTREAM['release'].format(version)}> to the command, or "
                  "SUNDIALS_SOURCE=<a folder or archive>.")


def published(version: str, cache: Path) -> Path:
    """The unpacked tree of a release, downloaded into `cache` on first use."""
    wanted = archive_of(version)
    tree = cache / (f"sundials-{version}" + ("" if wanted in KNOWN else f"-{wanted.sha256}"))
    with locked(tree):
        if not tree.exists():
            with tempfile.TemporaryDirectory(dir=cache) as scratch:
                top = unpack(download(wanted, Path(scratch)), Path(scratch))
                if version_of(top) != version:
                    raise Failure(f"the archive of SUNDIALS {version} holds {version_of(top)}")
                top.rename(tree)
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
        if users_sum():
            check(source, users_sum())
        tree = cache / sha256(source)[:16]
        with locked(tree):
            if not tree.exists():
                with tempfile.TemporaryDirectory(dir=cache) as scratch:
                    unpack(source, Path(scratch)).rename(tree)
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
