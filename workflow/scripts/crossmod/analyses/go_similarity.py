"""GO similarity within modules against that between them (OrthoClust's Figure 4)."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from scipy import sparse
from scipy.stats import mannwhitneyu

from crossmod.analyses.declaration import Analysis, Result
from crossmod.analyses.enrichment import go_footnote
from crossmod.analyses.inputs import Inputs
from crossmod.analyses.keywords import has_partner
from crossmod.report.style import BLUE, ORANGE, new_figure, say_empty, seaborn
from crossmod.report.wording import p_text
from crossmod.sets.similarity import gene_vectors, module_similarity

ANALYSIS = Analysis(
    "Function",
    when=lambda study: study.has("go"),
    uses=["enrichment"],
    settings=["kappa"],
    tables={
        "go_similarity": Result("GO similarity"),
        "go_separation": Result("Test of GO similarity"),
    },
    figures={
        "go_similarity": Result(
            "GO similarity",
            "The mean GO similarity of gene pairs within each module and between each two "
            "modules. Across species it is also shown without the orthologs that share a module, "
            "as those share annotation. P is from a rank-sum test.",
        )
    },
)


def run(inputs: Inputs) -> dict[str, Any]:
    go = inputs.read("enrichment")["go"]
    choices = {"all genes": inputs.members}
    if inputs.dataset.across_species:
        genes = inputs.labelled.rename(columns={"species": "genome"})
        alone = genes[~has_partner(genes["module"].to_numpy(), inputs.graph.orthologs)]
        choices["without orthologs"] = inputs.members.merge(alone[["genome", "gene"]])
    similarity, tests = go_separation(
        gene_vectors(go.sets), {name: go.members(own) for name, own in choices.items()}
    )
    return {
        "go_similarity": similarity,
        "go_separation": tests,
        "footnote": go_footnote(inputs.study),
    }


def go_separation(
    vectors: sparse.csr_array, choices: Mapping[str, sparse.csr_array]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """For each choice, give the similarities and Wilcoxon's test of within against between."""
    tables, tests = [], []
    for genes, members in choices.items():
        table = module_similarity(vectors, members).assign(genes=genes)
        same = table["module_a"] == table["module_b"]
        within, between = table["similarity"][same], table["similarity"][~same]
        p_value = mannwhitneyu(within, between).pvalue if len(between) else np.nan
        tables.append(table)
        tests.append((genes, len(within), within.median(), between.median(), p_value))
    columns = ["genes", "modules", "median_within", "median_between", "p_value"]
    return pd.concat(tables), pd.DataFrame(tests, columns=columns)


def draw_go_similarity(go_similarity: pd.DataFrame, go_separation: pd.DataFrame) -> Figure:
    figure = new_figure(3.2 * len(go_separation), 3.4)
    panels = figure.subplots(1, len(go_separation), sharey=True, squeeze=False)[0]
    for axes, test in zip(panels, go_separation.itertuples(), strict=True):
        if test.modules < 2:
            say_empty(axes, f"{test.genes.capitalize()}:\nunder two annotated modules")
            continue
        own = go_similarity[go_similarity["genes"] == test.genes]
        same = own["module_a"] == own["module_b"]
        where = np.where(
            same, f"within\n{same.sum():,} modules", f"between\n{(~same).sum():,} pairs"
        )
        seaborn().boxplot(
            x=where,
            y=own["similarity"],
            hue=where,
            palette=[BLUE, ORANGE],
            width=0.55,
            fliersize=1,
            ax=axes,
        )
        axes.set(
            title=f"{test.genes.capitalize()}: {p_text(test.p_value)}",
            xlabel="Gene pairs",
            ylabel="Mean GO similarity",
        )
    return figure
