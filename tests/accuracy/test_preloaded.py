"""The same flaws on a SUNDIALS that has no probes of its own."""

import test_flaws


class Quantities(test_flaws.Quantities):
    probes = "preloaded"
