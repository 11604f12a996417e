"""How long methods take on simulated data of several sizes (C3D's Figure S2)."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from time import process_time
from timeit import Timer

import pandas as pd

from crossmod.baselines.diffcoex import differential_modules
from crossmod.baselines.wgcna import consensus_modules
from crossmod.c3d.cluster import cluster_conditions
from crossmod.papers.small_designs import one_common_cluster
from crossmod.store import write_tsv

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


def run(_inputs: list[str], outputs: list[str]) -> None:
    series = {
        "genes": [(genes, 3) for genes in (1000, 2500, 5000, 7500, 10000)],
        "conditions": [(1000, conditions) for conditions in (3, 5, 10, 15, 20, 25)],
        COMPARED_SERIES: [(1000, 7), (10000, 7)],
    }
    methods = {
        f"C3D {mode}": partial(cluster_conditions, mode=mode, threads=1)
        for mode in ("paper", "refined")
    }
    rivals: Methods = {
        "WGCNA": lambda data: consensus_modules(list(data.values())),
        "DiffCoEx": lambda data: differential_modules(list(data.values())),
    }
    write_tsv(measure_run_times(series, methods, rivals), outputs[0])
