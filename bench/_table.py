"""Aligned text tables."""
from typing import Sequence


def judged(figure: object, is_met: bool) -> str:
    return str(figure) if is_met else f"{figure} MISSED"


def print_table(title: str, rows: Sequence[Sequence[str]]) -> None:
    """Prints the title and the rows, of which the first is the heading. Without data, nothing."""
    if len(rows) < 2:
        return
    widths = [max(len(cell) for cell in column) for column in zip(*rows)]
    print(f"\n{title}")
    for row in rows:
        line = "  ".join(cell.ljust(width) for cell, width in zip(row, widths))
        print(f"  {line.rstrip()}", flush=True)
