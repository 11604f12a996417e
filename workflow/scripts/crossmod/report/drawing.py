"""Draw and save figures, on several cores."""

import multiprocessing
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor

from matplotlib.figure import Figure

from crossmod.report.style import house_style, save, seaborn

# What draws a figure, its path without .png or .pdf, and its footnote.
Drawing = tuple[Callable[[], Figure], str, str]
# Workers are forked, and find the drawings here with their tables, which are then never copied.
_WAITING: list[Drawing] = []


def save_drawings(drawings: Sequence[Drawing], threads: int = 1) -> None:
    _WAITING[:] = drawings
    if min(threads, len(drawings)) < 2 or sys.platform != "linux":
        list(map(_save, range(len(drawings))))
        return
    seaborn()  # loaded once for all
    with ProcessPoolExecutor(threads, multiprocessing.get_context("fork")) as pool:
        list(pool.map(_save, range(len(drawings))))


def _save(number: int) -> None:
    draw, stem, note = _WAITING[number]
    with house_style():
        save(draw(), [f"{stem}.png", f"{stem}.pdf"], footnote=note)
