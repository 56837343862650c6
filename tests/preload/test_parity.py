"""Both kinds of probe count the same, over each package's setups and its callbacks' failures.

The transcripts also show errno and the floating-point flags, inside callbacks and after solves.
"""

import support
from parity import differences
from preloading import PREFIX, PRELOAD, Case, library_folder


class Parity(Case):
    maxDiff = None

    def test_transcripts(self):
        for package in ("cvode", "cvodes", "ida", "idas", "arkode", "kinsol"):
            with self.subTest(package):
                program = support.BUILD / "tests" / "solvers" / f"solvers_transcript_{package}"
                _, preloaded = self.observe(program, LD_LIBRARY_PATH=library_folder(PREFIX))
                self.execute(program, SUNTIMER_OUTPUT="patched.json")
                self.assertEqual(differences(self.load("patched.json"), preloaded), {})

                # Over patched libraries, the preload library times nothing again.
                self.execute(program, SUNTIMER_OUTPUT="both.json", LD_PRELOAD=PRELOAD)
                self.assertEqual(differences(self.load("both.json"), preloaded), {})
