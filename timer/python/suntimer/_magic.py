"""The cell magic of IPython and Jupyter."""

import ast
import contextlib
from typing import Any

from . import _probes
from ._profile import profile
from ._use import use


def _execute(shell: Any, cell: str) -> Any:
    """Returns the value of a last expression. Unlike `run_cell`, it lets an exception through."""
    source = shell.transform_cell(cell)
    name = shell.compile.cache(source, raw_code=cell)
    tree = shell.transform_ast(shell.compile.ast_parse(source, name))
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    spaces = shell.user_global_ns, shell.user_ns
    exec(shell.compile(tree, name, "exec"), *spaces)
    return eval(shell.compile(ast.Expression(last.value), name, "eval"), *spaces) if last else None


def load_ipython_extension(shell: Any) -> None:
    """What `%load_ext suntimer` calls. The probes come now, so that they see every integrator."""
    from IPython.display import display  # type: ignore

    def suntimer(line: str, cell: str) -> Any:
        """Times the solvers in this cell, and shows the report.

        `%%suntimer NAME` also gives that set-up to the integrators that the cell makes.
        """
        run = None
        try:
            with contextlib.ExitStack() as blocks:
                if line.strip():
                    blocks.enter_context(use(line))
                run = blocks.enter_context(profile())
                value = _execute(shell, cell)
        finally:
            if run and run.data.get("timers"):  # the report of a failed solve says why it failed
                display(run)
        return value

    _probes.load()
    shell.register_magic_function(suntimer, "cell")
