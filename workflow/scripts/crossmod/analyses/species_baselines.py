"""How far the clusters of two species share orthologs, by method (OrthoClust's Figure 6)."""

from collections.abc import Mapping
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import NDArray

from crossmod.analyses.declaration import Analysis, Result, RunSet
from crossmod.analyses.inputs import Inputs
from crossmod.baselines.single_species import cluster_separately
from crossmod.orthoclust.consensus import consensus
from crossmod.report.style import BLUE, GREY, SKY, new_figure, say_empty, seaborn
from crossmod.stats.hypergeometric import overlap_p_value

ANALYSIS = Analysis(
    "Other methods",
    when=lambda study: study.across_species and study.asks("baselines") and "modules" not in study,
    alone=True,
    settings=["threshold", "min_size"],
    megabytes=lambda _study, genes: min(max(genes), 24_000) ** 2 * 5e-6,
    runs=lambda _study: {"uncoupled": RunSet({"kappa": 0}), "shuffled": RunSet({"shuffled": True})},
    methods=(
        "The modules were compared with k-means, hierarchical and PAM clusters of each species "
        "alone."
    ),
    tables={
        "ortholog_enrichment": Result("Pairs of clusters"),
        "ortholog_enrichment_summary": Result(
            "Orthologs by method",
            "The pairs of clusters of two species that are enriched for orthologs.",
            {
                "clusters_a": "Clusters of the first species.",
                "clusters_b": "Clusters of the second.",
                "orthologs": "Ortholog pairs that the method saw.",
                "enriched_pairs": "Pairs of clusters at an uncorrected P under 0.05.",
                "median_fold": "Their median enrichment.",
                "ortholog_share": "The share of the orthologs that lie within them.",
            },
        ),
    },
    figures={
        "ortholog_enrichment": Result(
            "Clustering each species alone",
            "The enrichment for orthologs of pairs of clusters from two species, by method. Boxes "
            "give the quartiles, and whiskers the range. OrthoClust is rewarded for these "
            "orthologs, so its enrichment is circular: it is high with shuffled orthologs too.",
        )
    },
)
SHUFFLED = "OrthoClust, shuffled orthologs"
Labels = NDArray[np.integer]
MIN_SIZE = 5
SIGNIFICANCE = 0.05


def run(inputs: Inputs) -> dict[str, Any]:
    study, genes, graph = inputs.study, inputs.labelled, inputs.graph
    clusterings = cluster_separately(genes, inputs.dataset.adjusted, seed=study["seed"])
    agree = partial(consensus, threshold=study["threshold"])
    clusterings["kappa = 0"] = agree(inputs.runs("uncoupled").labels, min_size=MIN_SIZE)[0]
    clusterings["OrthoClust"] = genes["module"].to_numpy()
    shuffled = {SHUFFLED: agree(inputs.runs("shuffled").labels, min_size=study["min_size"])[0]}
    real = ortholog_enrichment(genes["species"], graph.orthologs, clusterings)
    null = ortholog_enrichment(
        genes["species"], graph.with_shuffled_orthologs(study["seed"]).orthologs, shuffled
    )
    return dict(zip(ANALYSIS.tables, map(pd.concat, zip(real, null, strict=True)), strict=True))


def cluster_pairs(first: Labels, second: Labels, orthologs: Labels) -> pd.DataFrame:
    """Test each two clusters that share an ortholog; `orthologs` index `first` and `second`.

    Clusters of n_a and n_b out of N_a and N_b genes expect O n_a n_b / (N_a N_b) of the O pairs
    of orthologs. P is hypergeometric, drawing their n_a n_b pairs of genes from all N_a N_b.
    """
    ends = np.column_stack([first[orthologs[:, 0]], second[orthologs[:, 1]]])
    tested = np.isin(ends[:, 0], _large_clusters(first))
    tested &= np.isin(ends[:, 1], _large_clusters(second))
    pairs, shared = np.unique(ends[tested], axis=0, return_counts=True)
    size_a, size_b = np.bincount(first)[pairs[:, 0]], np.bincount(second)[pairs[:, 1]]
    population = len(first) * len(second)
    expected = size_a * size_b / population * len(orthologs)
    return pd.DataFrame(
        {
            "cluster_a": pairs[:, 0],
            "cluster_b": pairs[:, 1],
            "size_a": size_a,
            "size_b": size_b,
            "orthologs": shared,
            "expected": expected,
            "fold": shared / expected,
            "p_value": overlap_p_value(shared, size_a * size_b, len(orthologs), population),
        }
    )


def _large_clusters(labels: Labels) -> Labels:
    return np.flatnonzero(np.bincount(labels)[1:] >= MIN_SIZE) + 1


def ortholog_enrichment(
    species: pd.Series, orthologs: Labels, clusterings: Mapping[str, Labels]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Give the enriched pairs of clusters and their summary, by pair of species and method.

    A label of 0 is no cluster, and -1 is a gene that the method never saw, which counts nowhere.
    A module that spans species is one cluster in each. Orthologs list the earlier species first.
    """
    tables, summary = [], []
    for names in combinations(species.unique(), 2):
        for method, labels in clusterings.items():
            a, b = (pd.Index(np.flatnonzero((species == name) & (labels >= 0))) for name in names)
            if a.empty or b.empty:
                continue
            own = np.column_stack([a.get_indexer(orthologs[:, 0]), b.get_indexer(orthologs[:, 1])])
            own = own[(own >= 0).all(axis=1)]
            enriched = cluster_pairs(labels[a], labels[b], own).query(f"p_value < {SIGNIFICANCE}")
            key = {"species_a": names[0], "species_b": names[1], "method": method}
            tables.append(enriched.assign(**key)[[*key, *enriched]])
            summary.append(
                key
                | {
                    "clusters_a": len(_large_clusters(labels[a])),
                    "clusters_b": len(_large_clusters(labels[b])),
                    "orthologs": len(own),
                    "enriched_pairs": len(enriched),
                    "median_fold": enriched["fold"].median(),
                    "ortholog_share": enriched["orthologs"].sum() / len(own) if len(own) else None,
                }
            )
    return pd.concat(tables, ignore_index=True), pd.DataFrame(summary)


def draw_ortholog_enrichment(
    ortholog_enrichment: pd.DataFrame, ortholog_enrichment_summary: pd.DataFrame
) -> Figure:
    panels = list(ortholog_enrichment_summary.groupby(["species_a", "species_b"], sort=False))
    figure = new_figure(8.5, 2.6 * len(panels))
    grid = figure.subplots(
        len(panels), 2, squeeze=False, width_ratios=[2, 1], gridspec_kw={"wspace": 0.05}
    )
    for (folds, shares), ((a, b), summary) in zip(grid, panels, strict=True):
        pairs = ortholog_enrichment[
            (ortholog_enrichment["species_a"] == a) & (ortholog_enrichment["species_b"] == b)
        ]
        folds.set_title(f"{a} and {b}")
        if pairs.empty:
            say_empty(folds, "No pair of clusters is enriched in orthologs")
            shares.set_axis_off()
            continue
        methods = list(summary["method"])
        colours = dict.fromkeys(methods, SKY) | {"OrthoClust": BLUE, SHUFFLED: GREY}
        look = {
            "y": "method",
            "hue": "method",
            "order": methods,
            "palette": colours,
            "saturation": 1,
            "width": 0.6,
        }
        seaborn().boxplot(pairs, x="fold", whis=(0, 100), log_scale=True, ax=folds, **look)
        folds.set_yticks(
            range(len(methods)),
            [
                f"{name} (n = {n:,})"
                for name, n in zip(methods, summary["enriched_pairs"], strict=True)
            ],
        )
        folds.set(
            xlim=(1, max(12, 1.5 * pairs["fold"].max())),
            ylabel="",
            xlabel="Fold enrichment of orthologs in the n pairs of clusters with P < 0.05",
        )
        folds.xaxis.set_major_formatter("{x:,.0f}")
        folds.xaxis.set_minor_formatter("")
        seaborn().barplot(summary, x="ortholog_share", ax=shares, **look)
        for bars in shares.containers:
            shares.bar_label(bars, fmt="{:.0%}", padding=2)
        shares.set(
            xlabel="Orthologs within those pairs",
            xlim=(0, 1.15),
            ylabel="",
            yticks=[],
            xticks=[0, 0.5, 1],
            xticklabels=["0%", "50%", "100%"],
        )
    return figure
