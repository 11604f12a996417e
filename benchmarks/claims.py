"""One line of the calibration, and how its draws are made."""

import operator
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from typing import Any, NamedTuple

from harness import Row

DRAWS = 40
COMPARISONS = {"<=": operator.le, ">=": operator.ge}


class Check(NamedTuple):
    claim: str
    data: str
    measure: str
    value: float
    comparison: str
    limit: float
    draws: int = 1

    def row(self) -> Row:
        holds = COMPARISONS[self.comparison](self.value, self.limit)
        verdict = f"{'holds' if holds else 'FAILS'} ({self.comparison} {self.limit:g})"
        note = verdict if self.draws == 1 else f"{verdict}, {self.draws} draws"
        return Row(f"{self.claim} | {self.data}", self.measure, round(self.value, 3), note=note)


def draws_of(draw: Callable[..., Any], *arguments: Any) -> list[Any]:
    """Call `draw(seed, *arguments)` for each seed, on all cores."""
    with ProcessPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(draw, range(DRAWS), *map(repeat, arguments)))
