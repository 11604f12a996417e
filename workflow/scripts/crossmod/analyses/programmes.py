"""Broad programmes: families of modules that rise and fall together."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.special import ndtri

from crossmod.analyses.declaration import Analysis, Result
from crossmod.analyses.inputs import Inputs
from crossmod.report.wording import counted

ANALYSIS = Analysis(
    "Modules",
    when=lambda study: study.has_expression,
    needs=["eigengenes"],
    tables={
        "programmes": Result(
            "Programmes",
            "Modules whose eigengenes correlate by 0.7 or more on average, and beyond chance, are "
            "the parts of one programme.",
            {
                "parent": "The programme of which the module is a part.",
                "parts": "The programme's modules.",
                "correlation": "The module's mean correlation with the other parts.",
            },
        )
    },
)
LEAST_CORRELATION, LEVEL = 0.7, 0.05


def run(inputs: Inputs) -> dict[str, Any]:
    table = find_programmes(inputs.table("eigengenes"))
    if table.empty:
        return {"programmes": table}
    finding = (
        f"{len(table):,} modules are the parts of "
        f"{counted(table['parent'].nunique(), 'broader programme')}."
    )
    return {
        "programmes": table,
        "by_module": table.set_index("module")[["parent"]],
        "findings": [finding],
    }


def find_programmes(eigengenes: pd.DataFrame) -> pd.DataFrame:
    """Join modules by average linkage. Two are compared in the groups in which both hold."""
    modules = pd.Index(eigengenes["module"].unique()).sort_values()
    products, samples = np.zeros((2, len(modules), len(modules)))
    for _, own in eigengenes.groupby("group"):
        held = modules.get_indexer(own["module"].unique())
        values = own["eigengene"].to_numpy().reshape(len(held), -1)
        products[np.ix_(held, held)] += values @ values.T
        samples[np.ix_(held, held)] += values.shape[1] - 1
    rows = []
    if len(modules) > 1:
        correlations = products / np.maximum(samples, 1)
        by_chance = np.tanh(
            -ndtri(LEVEL / len(modules) ** 2 * 2) / np.sqrt(np.maximum(samples - 2, 1e-9))
        )
        distances = (
            1
            - np.where(correlations > by_chance, correlations.clip(max=1), 0)[
                np.triu_indices(len(modules), 1)
            ]
        )
        families = fcluster(linkage(distances, "average"), 1 - LEAST_CORRELATION, "distance")
        parts = [
            own
            for family in pd.unique(families)
            if len(own := np.flatnonzero(families == family)) > 1
        ]
        for number, own in enumerate(parts, start=1):
            means = (correlations[np.ix_(own, own)].sum(axis=1) - 1) / (len(own) - 1)
            rows += [
                (module, f"P{number}", len(own), mean)
                for module, mean in zip(modules[own], means, strict=True)
            ]
    return pd.DataFrame(rows, columns=["module", "parent", "parts", "correlation"])
