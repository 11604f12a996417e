"""The modules that WGCNA and DiffCoEx find in a study's conditions, as tables."""

from collections.abc import Mapping

import pandas as pd

from crossmod.baselines import diffcoex, wgcna

USUAL_POWER = 6


def baseline_modules(conditions: Mapping[str, pd.DataFrame]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Give each method's assigned genes, and a row per method, even one that found nothing.

    The conditions are genes by samples, all with the same genes.
    """
    genes = next(iter(conditions.values())).index
    matrices = [frame.loc[genes].to_numpy() for frame in conditions.values()]
    fitted = wgcna.scale_free_power(matrices)
    found = {
        "WGCNA": (USUAL_POWER, wgcna.consensus_modules(matrices, power=USUAL_POWER)),
        # Overlaps shrink as the power grows, until no branch reaches below a fixed cut.
        "WGCNA, scale-free power": (
            fitted,
            wgcna.consensus_modules(matrices, power=fitted, cut_height=None),
        ),
    }
    if len(matrices) > 1:
        found["DiffCoEx"] = (
            USUAL_POWER,
            diffcoex.differential_modules(matrices, power=USUAL_POWER),
        )
    members, methods = [], []
    for method, (power, labels) in found.items():
        table = pd.DataFrame({"method": method, "module": labels, "gene": genes})
        members.append(table[labels > 0].sort_values("module", kind="stable"))
        methods.append((method, power, labels.max(), len(members[-1]), len(genes)))
    columns = ["method", "power", "modules", "assigned_genes", "genes"]
    return pd.concat(members, ignore_index=True), pd.DataFrame(methods, columns=columns)
