"""The same checks on a SUNDIALS that has no probes of its own."""

import test_accuracy
import test_jacobian


class Accuracy(test_accuracy.Accuracy):
    probes = "preloaded"


class Jacobian(test_jacobian.Jacobian):
    probes = "preloaded"
