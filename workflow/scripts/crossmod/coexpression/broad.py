"""Modules so large that they are among the factors that whitening turns down."""

import numpy as np
from scipy import sparse

from crossmod.coexpression.attractors import Attractors, best_distinct, set_evidence
from crossmod.coexpression.seeds import component_seeds
from crossmod.coexpression.whitening import Rows, Whitening, row_scales, unit_length

MOST_COMPONENTS = 8
LEAST_SHARE_OF_GENES = 0.05
BAND = 0.05
# The border has at most these shares of the genes at the members' peak, and at no correlation.
DIP_BELOW_MEMBERS, DIP_BELOW_OUTSIDERS = 0.6, 0.5
STEPS = 3


def broad_modules(rows: Rows, whitening: Whitening) -> Attractors:
    """Follow the leading components without whitening, and keep the modules that have a border.

    A broad factor such as RNA quality moves every gene by some amount, and has none.
    """
    scales = row_scales(rows)
    marks = component_seeds(rows, whitening, MOST_COMPONENTS).toarray()
    for _ in range(STEPS):
        correlations = unit_length(marks * scales @ rows) @ rows.T * scales
        borders = np.array([_border(own[scales > 0]) for own in correlations])
        correlations = correlations[borders < 1]
        marks = (correlations > borders[borders < 1, None]).astype(np.float32)
    evidence = [
        set_evidence(
            inside.sum(), len(own), own[inside].mean(), np.sqrt(np.mean(own[own <= 0] ** 2))
        )
        for own, inside in zip(correlations, marks > 0, strict=True)
    ]
    return best_distinct([Attractors(sparse.csr_array(marks), np.array(evidence))])


def _border(correlations: Rows) -> float:
    """Give the correlation at which fewest genes lie between outsiders and members, or else 1."""
    counts = np.histogram(correlations, round(1 / BAND), (0, 1))[0]
    pairs = counts[1:] + counts[:-1]
    peak_above = np.maximum.accumulate(pairs[::-1])[::-1]
    genes_above = np.cumsum(counts[::-1])[::-1][1:]
    is_dip = (pairs < DIP_BELOW_MEMBERS * peak_above) & (pairs < DIP_BELOW_OUTSIDERS * pairs[0])
    is_dip &= genes_above >= LEAST_SHARE_OF_GENES * len(correlations)
    if not is_dip.any() or not (correlations < 0).any():
        return 1.0
    return float(np.argmin(np.where(is_dip, (pairs + 1) / (peak_above + 1), np.inf)) + 1) * BAND
