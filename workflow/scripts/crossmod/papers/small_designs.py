"""The data of C3D's Figures S2 and S4. The sample count and the clusters' sizes are our choice."""

import numpy as np
import pandas as pd

from crossmod.simulation.conditions import Planted, simulate_conditions

SAMPLES = 30
GRADED_GENES = 1000
GRADED = {
    "cluster in all 3 conditions": dict.fromkeys(["c1", "c2", "c3"], range(100)),
    "cluster in 2 conditions": dict.fromkeys(["c1", "c2"], range(100, 200)),
    "cluster in 1 condition": {"c3": range(200, 300)},
}


def graded_clusters(
    *, error_variance: float, replicate: int
) -> tuple[dict[str, pd.DataFrame], pd.DataFrame]:
    """Give three conditions of 1,000 genes, and genes by clusters: which belongs to which."""
    expression = simulate_conditions(
        dict.fromkeys(["c1", "c2", "c3"], SAMPLES),
        [Planted(1 - error_variance, genes) for genes in GRADED.values()],
        genes=GRADED_GENES,
        seed=[round(1000 * error_variance), replicate],
    ).expression
    members = [np.isin(np.arange(GRADED_GENES), [*own.values()]) for own in GRADED.values()]
    return expression, pd.DataFrame(np.transpose(members), expression["c1"].index, list(GRADED))


def one_common_cluster(*, genes: int, conditions: int) -> dict[str, pd.DataFrame]:
    """Plant a tenth of the genes in every condition, at density 0.5."""
    names = [f"c{number}" for number in range(1, conditions + 1)]
    cluster = Planted(0.5, dict.fromkeys(names, range(genes // 10)))
    return simulate_conditions(dict.fromkeys(names, SAMPLES), [cluster], genes=genes).expression
