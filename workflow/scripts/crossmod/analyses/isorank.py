"""A network alignment beside the cross-species modules (OrthoClust's Figure S5)."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import NDArray

from crossmod.analyses.declaration import Analysis, Result, RunSet
from crossmod.analyses.inputs import Inputs
from crossmod.defaults import Options
from crossmod.errors import InputError, examples
from crossmod.model import Dataset, Findings
from crossmod.read.ids import match_ids
from crossmod.read.table import names_any, read_table
from crossmod.report.style import BLUE, GREY, ORANGE, SKY, new_figure, say_empty
from crossmod.sets.agreement import pairs_in, pairs_in_both
from crossmod.sets.metagenes import metagene_groups

ANALYSIS = Analysis(
    "Other methods",
    when=lambda study: study.has("similarity"),
    alone=True,
    uses=["metagenes"],
    megabytes=lambda _study, genes: min(max(genes) * sorted(genes)[-2], 1.2e9) * 5e-6,
    runs=lambda _study: {"own": RunSet()},
    methods="Two species' networks were also aligned with IsoRank (Singh et al. 2008).",
    tables={
        "isorank_alignment": Result("Alignment"),
        "isorank_summary": Result(
            "Alignment measures",
            "The agreement of IsoRank with the modules, and each method's recovery of metagenes.",
            {
                "measure": "Agreement with the modules, or recovery of metagenes.",
                "group": "The pairs of genes that are counted.",
                "pairs": "How many there are.",
                "found": "How many the method keeps together.",
                "share": "Found over pairs.",
            },
        ),
    },
    figures={
        "isorank": Result(
            "Network alignment",
            "How often genes of one conserved subgraph of an IsoRank alignment share a module, "
            "and, if the study gives metagenes, how many of them each method keeps together.",
        )
    },
)
Labels = NDArray[np.integer]
COLOURS = {"IsoRank": ORANGE, "OrthoClust, single runs": SKY, "OrthoClust, consensus": BLUE}
AXIS_LABELS = {
    "recovery": "Pairs aligned, or kept in one module",
    "agreement": "Pairs that are in one OrthoClust module",
}


def read(study: Options, dataset: Dataset, findings: Findings) -> pd.Series:
    genes = {name: genome.genes for name, genome in dataset.genomes.items()}
    return load_similarity(study["similarity"], genes, "similarity", findings)


def load_similarity(
    path: str | Path, genes: Mapping[str, pd.Index], source: str, findings: Findings
) -> pd.Series:
    """Give the positive scores, indexed by pair of genes; the index's names are the species."""
    table = read_table(path, is_header=names_any(*genes, "score", at_least=2), pairs=True)
    columns = {name: at for name in genes if (at := table.position(name)) is not None}
    score_at = table.position("score")
    if len(columns) != 2 or score_at is None:
        raise InputError(
            f"{path} has the columns {examples(table.header)}. It needs one named score, and two "
            f"named after species of the study ({', '.join(genes)})."
        )
    scores = table.numbers(score_at)
    if (scores < 0).any():
        raise InputError(
            f"{path}, line {(scores < 0).idxmax()}: the score is negative. Give scores from 0 "
            "that rise with similarity, such as bit scores."
        )
    ids = [
        match_ids(table.cells[at], genes[name], source, findings, of=name).rename(name)
        for name, at in columns.items()
    ]
    usable = ids[0].notna() & ids[1].notna() & (scores > 0)
    if not usable.any():
        raise InputError(f"{path} has no row with two of the study's genes and a score above 0.")
    best = scores[usable].groupby([own[usable] for own in ids]).max().rename("score")
    for finding, count, action in [
        ("rows without two known genes and a score above 0", int((~usable).sum()), "dropped"),
        ("repeated pairs", int(usable.sum()) - len(best), "highest score kept"),
    ]:
        if count:
            findings.note(source, finding, count, action)
    findings.note(source, "pairs kept", len(best))
    return best


def run(inputs: Inputs) -> dict[str, Any]:
    from crossmod.baselines.network_alignment import align_species  # brings numba

    genes, graph = inputs.labelled, inputs.graph
    found = align_species(genes, graph.edges, graph.edge_weights, inputs.read("isorank"))
    modules = genes["module"].to_numpy()
    summary = subgraph_agreement(pair_labels(found.pairs, found.subgraphs, len(genes)), modules)
    if metagenes := inputs.read("metagenes"):
        aligned = {"similarity alone": found.pairs_by_similarity, "IsoRank": found.pairs}
        methods = {
            name: pair_labels(pairs, np.arange(len(pairs)) + 1, len(genes))
            for name, pairs in aligned.items()
        }
        methods |= {
            "OrthoClust, single runs": inputs.runs("own").labels + 1,
            "OrthoClust, consensus": modules,
        }
        groups = metagene_groups(metagenes, inputs.genes, graph.orthologs)
        summary = pd.concat([metagene_recovery(groups, found.genes, methods), summary])
    return {
        "isorank_alignment": alignment_table(genes, found.pairs, found.scores, found.subgraphs),
        "isorank_summary": summary,
    }


def alignment_table(
    modules: pd.DataFrame, pairs: Labels, scores: NDArray[np.floating], subgraphs: Labels
) -> pd.DataFrame:
    """Name the aligned `pairs` of rows of `modules`, best first."""
    a, b = (
        modules[["species", "gene", "module"]].iloc[rows].reset_index(drop=True).add_suffix(suffix)
        for rows, suffix in zip(pairs.T, ["_a", "_b"], strict=True)
    )
    table = a.join(b).assign(score=scores.astype(float), subgraph=subgraphs)
    return table.sort_values("score", ascending=False, kind="stable", ignore_index=True)


def pair_labels(pairs: Labels, labels: Labels, genes: int) -> Labels:
    """Give both genes of each pair its label, and all other genes 0."""
    spread = np.zeros(genes, np.int64)
    spread[pairs] = labels[:, None]
    return spread


def subgraph_agreement(subgraphs: Labels, modules: Labels) -> pd.DataFrame:
    """Count the pairs of genes in one subgraph that are also in one module; 0 is none of either.

    Chance is the same share among all pairs of the genes that are in any subgraph.
    """
    group = "genes in conserved subgraphs"
    methods = {"IsoRank": subgraphs, "chance": np.minimum(subgraphs, 1)}
    return _shares(
        [
            ("agreement", group, method, pairs_in(labels), pairs_in_both(labels, modules))
            for method, labels in methods.items()
        ]
    )


def _shares(rows: list[tuple[str, str, str, int, float]]) -> pd.DataFrame:
    table = pd.DataFrame(rows, columns=["measure", "group", "method", "pairs", "found"])
    return table.assign(share=table["found"] / table["pairs"])


def metagene_recovery(
    groups: Mapping[str, Labels], among: Labels, methods: Mapping[str, Labels]
) -> pd.DataFrame:
    """Count the pairs `among` these genes that share a label above 0, on average over any runs."""
    rows = []
    for group, pairs in groups.items():
        pairs = pairs[np.isin(pairs, among).all(axis=1)]
        for method, labels in methods.items():
            a, b = labels[..., pairs[:, 0]], labels[..., pairs[:, 1]]
            rows.append(
                ("recovery", group, method, len(pairs), ((a == b) & (a > 0)).sum(axis=-1).mean())
            )
    return _shares(rows)


def draw_isorank(isorank_summary: pd.DataFrame) -> Figure:
    panels = list(isorank_summary.groupby(["measure", "group"], sort=False))
    heights = [len(rows) for _, rows in panels]
    figure = new_figure(6, 0.9 * len(panels) + 0.25 * sum(heights))
    spacing = {"hspace": 0.1}
    grid = figure.subplots(len(panels), squeeze=False, height_ratios=heights, gridspec_kw=spacing)
    for axes, ((measure, group), rows) in zip(grid.flat, panels, strict=True):
        axes.set_title(str(group).capitalize())
        if not rows["pairs"].any():
            say_empty(axes, "There are none")
            continue
        colours = [COLOURS.get(method, GREY) for method in rows["method"]]
        bars = axes.barh(rows["method"], rows["share"], 0.7, color=colours)
        counted = zip(rows["share"], rows["pairs"], strict=True)
        axes.bar_label(bars, [f"{share:.1%} of {pairs:,}" for share, pairs in counted], padding=3)
        axes.set(xlabel=AXIS_LABELS[str(measure)], xlim=(0, 1))
        axes.xaxis.set_major_formatter("{x:.0%}")
        axes.invert_yaxis()
    return figure
