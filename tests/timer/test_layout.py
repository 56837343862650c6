"""What the module shows to other libraries."""
import ctypes
import hashlib
import os
import pathlib
import re
import subprocess
import unittest

BUILD = pathlib.Path(os.environ["TEST_PROGRAMS"])
TIMER = pathlib.Path(__file__).resolve().parents[2] / "timer"

# Released names stay for good.
PUBLIC = """AddTopology Calls ClassicPrint ClassicSum ClassicSumReset ClassicValue Enable
    EnableTrace Print Register Reset Seconds SetComponentName SetLabel SetValue Start Stop
    TraceSwitch Write WriteGroup""".split()
VERSIONED = """ProbeAttempt ProbeBlame ProbeClose ProbeCloseAfter ProbeEnter
    ProbeEvent ProbeJacobianCheck ProbeLeave ProbeName ProbeNameOf ProbeOpen ProbePattern
    ProbeReject WatchAttempt WatchCall WatchRepeatedRejection WatchReturn""".split()
# By the version in abi.h, a digest of the types that solver libraries are compiled against.
LAYOUTS = {2: "df2e30d9405fd6ee", 3: "42cd86a470190e80", 4: "2f54028c11b976b3",
           5: "27c8f263ae348ea9", 6: "6b11a3798076e061"}
VERSION = int(re.search(r"name##_v(\d+)", (TIMER / "abi.h").read_text())[1])


def includes(path):
    return [(path.parent / name).resolve()
            for name in re.findall(r'(?m)^#include "(.+)"', path.read_text())]


def shared_types():
    """The structs, enums and built-in timers in all that probes include, without comments."""
    headers, waiting = set(), [TIMER / "probe.h", TIMER / "notes/evidence/watch.h"]
    while waiting:
        headers.add(waiting[-1])
        waiting += set(includes(waiting.pop())) - headers
    code = "".join(re.sub(r"(?s)/\*.*?\*/", "", path.read_text()) for path in sorted(headers))
    types = re.findall(r"(?m)^(?:typedef )?(?:struct|enum)\b[^;{]*\{[^}]*\}|X\(\w+,", code)
    return re.sub(r"\s", "", "".join(types))


class Layout(unittest.TestCase):
    def test_exports(self):
        listing = subprocess.check_output(
            ["nm", "-D", "--defined-only", BUILD / "libtimer_shared.so"], text=True)
        names = [line.split()[-1] for line in listing.splitlines()]
        # The linker and --coverage add some of their own.
        ours = [name for name in names if not re.match("_|mangle_path$", name)]
        self.assertCountEqual(ours, [f"SUNTimer_{name}" for name in PUBLIC]
                              + [f"SUNTimer_{name}_v{VERSION}" for name in VERSIONED])

    def test_a_change_of_layout_has_a_new_version(self):
        self.assertEqual(hashlib.sha256(shared_types().encode()).hexdigest()[:16], LAYOUTS[VERSION],
                         "raise the version in timer/abi.h, and add its digest to LAYOUTS")

    def test_only_a_library_with_the_same_layouts_loads(self):
        module = ctypes.CDLL(BUILD / "libtimer_shared.so", ctypes.RTLD_GLOBAL)
        self.assertEqual(ctypes.CDLL(BUILD / "libtimer_solver_same.so").solve(), 7)
        self.assertEqual(module.SUNTimer_Calls(0), 1)
        with self.assertRaisesRegex(OSError, r"undefined symbol: SUNTimer_Probe\w+_v0"):
            ctypes.CDLL(BUILD / "libtimer_solver_other.so")
