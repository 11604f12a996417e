"""Expression in several conditions, with modules planted in some of them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd


class Planted(NamedTuple):
    """A module: its mean correlation, and its genes in each condition that holds it."""

    density: float
    genes: Mapping[str, range]


class SimulatedConditions(NamedTuple):
    expression: dict[str, pd.DataFrame]
    truth: pd.DataFrame  # module, gene, condition


def simulate_conditions(
    samples: Mapping[str, int],
    modules: Sequence[Planted],
    *,
    genes: int,
    background: float = 0.0,
    seed: int | Sequence[int] = 0,
) -> SimulatedConditions:
    """Draw x = sqrt(density) f + sqrt(1 - density) e, with a new f per module and condition.

    e is standard normal. With `background`, that share of its variance comes from five factors
    on which all genes load, as batch and cell composition do.
    """
    rng = np.random.default_rng(seed)
    names = [f"gene{number:05d}" for number in range(1, genes + 1)]
    ids = pd.Index(names)
    loadings = rng.standard_normal((genes, 5)) / np.sqrt(5)
    expression, truth = {}, []
    for condition, count in samples.items():
        values = rng.standard_normal((genes, count))
        if background:
            shared = loadings @ rng.standard_normal((5, count))
            values = np.sqrt(1 - background) * values + np.sqrt(background) * shared
        for number, (density, members) in enumerate(modules, start=1):
            if rows := members.get(condition):
                factor = rng.standard_normal(count)
                values[rows] = np.sqrt(density) * factor + np.sqrt(1 - density) * values[rows]
                truth += [(number, names[row], condition) for row in rows]
        columns = [f"{condition}_{number}" for number in range(1, count + 1)]
        expression[condition] = pd.DataFrame(values, ids, columns, copy=False)
    return SimulatedConditions(
        expression, pd.DataFrame(truth, columns=["module", "gene", "condition"])
    )
