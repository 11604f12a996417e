"""C3D refined, this project's extension: find on half of the subjects, test on the other half."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from crossmod.c3d.candidate import Candidate
from crossmod.c3d.conditions import Conditions
from crossmod.c3d.growth import Search
from crossmod.c3d.halves import split_subjects
from crossmod.c3d.held_out import cross_test
from crossmod.c3d.parallel import worker_pool
from crossmod.c3d.residuals import residual_rows
from crossmod.c3d.whitening import Whitened
from crossmod.expression.ranks import spearman_rows

# Strong modules hide weak ones, so the search is repeated on the genes that are left.
MOST_SEARCHES = 4
LEAST_GENES_LEFT = 50


def refined_candidates(
    conditions: Conditions,
    samples: pd.DataFrame,
    covariates: Sequence[str],
    *,
    correlation: str,
    seed: int,
    error_rate: float,
    max_p: float,
    threads: int | None,
) -> list[Candidate]:
    side = split_subjects(samples, covariates, np.random.default_rng(seed))

    def halves_and_whole(name: str) -> list[Whitened]:
        values = conditions.values(name)
        if correlation == "spearman":
            values = spearman_rows(values)
        own = (samples["condition"] == name).to_numpy()
        design = samples.loc[own, list(covariates)].reset_index(drop=True)
        half = f"a half of {name!r}"
        parts = (design[side[own]], half), (design[~side[own]], half), (design, repr(name))
        return [Whitened(residual_rows(values, *part)) for part in parts]

    candidates: list[Candidate] = []
    with worker_pool(threads) as pool:
        first, second, whole = zip(*pool.map(halves_and_whole, conditions.names), strict=True)
        search = Search(whole, error_rate, max_p)
        for _ in range(MOST_SEARCHES):
            found = list(search.grow(cross_test(first, second, search.free, pool), pool))
            candidates += found
            if not any(module.kept for module in found) or search.free.sum() < LEAST_GENES_LEFT:
                break
    return candidates
