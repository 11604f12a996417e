"""C3D's published test of replication: a module's edges of partial correlation in other data.

Partial correlations share one common factor out among all of its genes, so the tightest modules
can fail. `preservation` is the default for that reason.
"""

import math
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from crossmod.analyses.declaration import Analysis, Result
from crossmod.analyses.inputs import Inputs, by_dataset, read_cohorts
from crossmod.defaults import Options
from crossmod.expression.correlation import unit_rows
from crossmod.model import Dataset, Findings
from crossmod.read.other_data import OtherData
from crossmod.report.style import GREY, RED, empty_figure, new_figure
from crossmod.report.wording import p_text
from crossmod.sets.connectivity import Connectivity, connectivity
from crossmod.stats.partial_correlation import significant_pairs

ANALYSIS = Analysis(
    "Replication",
    when=lambda study: (
        study.has("replication") and study["replication_test"] == "partial_correlations"
    ),
    alone=True,
    # 12 bytes for each pair of genes in the largest network.
    megabytes=lambda study, _genes: (
        max(
            own["top_genes"]
            for part in (study, *study.get("species", {}).values())
            for own in part.get("replication", {}).values()
        )
        ** 2
        * 6e-6
    ),
    methods=(
        "In the other data sets, each module's edges of shrinkage partial correlation (Schäfer "
        "and Strimmer 2005) were compared with those of 10,000 random gene sets."
    ),
    tables={
        "replication": Result(
            "Replication tests",
            "Each module's partial-correlation edges in other data, against random gene sets. P "
            "is uncorrected.",
            {
                "genes": "Members in the other data's network.",
                "edges": "Significant partial correlations among them.",
                "expected": "The mean of the random sets.",
            },
        ),
        "replication_edges": Result("Partial correlations"),
        "replication_null": Result("Edges of random sets"),
    },
    figures={
        "replication": Result(
            "Replication in other data",
            "A module's number of partial-correlation edges in another data set, against the "
            "numbers in 10,000 random gene sets of its size. The tests with the lowest P are "
            "shown, uncorrected.",
        )
    },
)
EDGE_FDR = 0.05
MOST_PANELS = 12
COLUMNS = 3
MOST_BARS = 60


def read(study: Options, dataset: Dataset, findings: Findings) -> dict[str, dict[str, OtherData]]:
    return read_cohorts(study, dataset, findings, top_only=True)


def run(inputs: Inputs) -> dict[str, Any]:
    found = {
        name: {
            genome: replicate(
                inputs.membership.of_genome(genome), *other, seed=inputs.study["seed"]
            )
            for genome, other in own.items()
        }
        for name, own in inputs.read("partial_correlations").items()
    }
    return {
        table: by_dataset(
            inputs.dataset,
            {
                name: {genome: parts[at] for genome, parts in own.items()}
                for name, own in found.items()
            },
        )
        for at, table in enumerate(ANALYSIS.tables)
    }


def replicate(
    modules: pd.DataFrame,
    expression: pd.DataFrame,
    counterparts: pd.Series,
    *,
    seed: int,
) -> Connectivity:
    """Count each module's edges in the network of `expression`, against random sets of its size.

    `counterparts` gives the row of `expression` for each measured id that has one. All rows shape
    the network, but random sets are drawn from the counterparts, as only they can be in a module.
    """
    first, second, weights = significant_pairs(unit_rows(expression), fdr=EDGE_FDR)
    rows, shared = expression.index, expression.index.isin(counterparts)
    network = pd.DataFrame({"gene_a": rows[first], "gene_b": rows[second], "weight": weights})
    network = network[shared[first] & shared[second]]
    return connectivity(modules, counterparts, network, keep_degrees=False, seed=seed)


def draw_replication(replication: pd.DataFrame, replication_null: pd.DataFrame) -> Figure:
    shown = replication.sort_values(["p_value", "module"]).head(MOST_PANELS)
    columns, rows = min(COLUMNS, len(shown)), math.ceil(len(shown) / COLUMNS)
    if shown.empty:
        return empty_figure("No module to replicate")
    figure = new_figure(max(2.7 * columns, 4), 1.9 * rows + 0.6)
    nulls = replication_null.groupby(["module", "dataset"])
    for at, test in enumerate(shown.to_dict("records"), start=1):
        axes = figure.add_subplot(rows, columns, at)
        _histogram(axes, nulls.get_group((test["module"], test["dataset"])), test["edges"])
        axes.set_title(
            f"Module {test['module']} in {test['dataset']}\n"
            f"genes {test['genes']:,}, edges {test['edges']:,}, {p_text(test['p_value'])}",
            fontsize=8.5,
        )
    title = "Each module (line) against random gene sets of its size (bars)"
    if len(shown) < len(replication):
        title += f": the {len(shown)} lowest P of {len(replication)}"
    figure.suptitle(title, fontsize=9.5)
    figure.supxlabel("Significant partial correlations within the set", fontsize=8.5)
    figure.supylabel("Random gene sets", fontsize=8.5)
    return figure


def _histogram(axes: Axes, null: pd.DataFrame, observed: int) -> None:
    low, high = min(null["edges"].min(), observed), max(null["edges"].max(), observed, 3)
    step = math.ceil((high - low + 1) / MOST_BARS)
    bins = np.arange(low, high + step + 1, step) - 0.5
    axes.hist(null["edges"], bins.tolist(), weights=null["draws"], color=GREY)
    axes.axvline(observed, color=RED)
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
