"""How long methods take on simulated data of several sizes (C3D's Figure S2)."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from time import process_time
from timeit import Timer

import pandas as pd

from crossmod.simulation.small_designs import one_common_cluster

Methods = Mapping[str, Callable[[dict[str, pd.DataFrame]], object]]

COMPARED_SERIES = "methods"


def measure_run_times(
    series: Mapping[str, Sequence[tuple[int, int]]], methods: Methods, rivals: Methods
) -> pd.DataFrame:
    """Give the CPU seconds of one run at each size, a pair of gene and condition counts.

    The `rivals` are slow, and run only in the series named `COMPARED_SERIES`.
    """
    everyone = {**methods, **rivals}
    for run in everyone.values():
        run(one_common_cluster(genes=500, conditions=3))  # compiles the kernels
    rows = []
    for name, sizes in series.items():
        for genes, conditions in sizes:
            data = one_common_cluster(genes=genes, conditions=conditions)
            for method, run in (everyone if name == COMPARED_SERIES else methods).items():
                repeats, seconds = Timer(partial(run, data), timer=process_time).autorange()
                rows.append((name, genes, conditions, method, seconds / repeats))
    columns = ["series", "gene_count", "condition_count", "method", "seconds"]
    return pd.DataFrame(rows, columns=columns)
