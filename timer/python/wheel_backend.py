"""Builds the module's wheel for pip. It needs no build tool, so it works without a network."""

import base64
import hashlib
import re
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
TAG = "py3-none-any"


def _record(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
    return f"{name},sha256={digest.decode()},{len(content)}\n"


def build_wheel(wheel_directory: str, config_settings: object = None,
                metadata_directory: object = None) -> str:
    """The hook of PEP 517. Returns the wheel's name."""
    version = re.findall(r'SUNTIMER_VERSION "(.*)"', (HERE.parent / "version.h").read_text())[0]
    info = f"suntimer-{version}.dist-info"
    files = {f"suntimer/{path.name}": path.read_bytes()
             for path in sorted((HERE / "suntimer").glob("*")) if path.is_file()}
    files[f"{info}/LICENSE"] = (HERE.parents[1] / "LICENSE").read_bytes()
    files[f"{info}/METADATA"] = (
        f"Metadata-Version: 2.1\nName: suntimer\nVersion: {version}\nLicense: BSD-3-Clause\n"
        "Summary: Regions, labels and component names for suntimer's reports\n"
        "Requires-Python: >=3.8\n").encode()
    files[f"{info}/WHEEL"] = f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {TAG}\n".encode()
    records = "".join(_record(name, content) for name, content in files.items())
    files[f"{info}/RECORD"] = f"{records}{info}/RECORD,,\n".encode()
    wheel = f"suntimer-{version}-{TAG}.whl"
    with zipfile.ZipFile(Path(wheel_directory, wheel), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return wheel
