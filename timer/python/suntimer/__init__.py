"""Times the SUNDIALS solvers of this process, and changes their set-up.

    import suntimer

    suntimer.use("klu")
    with suntimer.profile() as run:
        network.advance(1.0)
    print(run)

In IPython or Jupyter, `%load_ext suntimer` adds the cell magic `%%suntimer`.
"""

from ._annotate import set_component_names, set_label, set_value, timer
from ._magic import load_ipython_extension
from ._probes import Refused
from ._profile import Run, profile
from ._run_file import read
from ._use import use

__all__ = ["use", "Refused", "profile", "Run", "timer", "set_label", "set_value",
           "set_component_names", "read", "load_ipython_extension"]
