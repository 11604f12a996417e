"""Genes that are up or down in one condition, and the modules' overlap with them."""

from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from crossmod.analyses.declaration import Analysis, Result
from crossmod.analyses.inputs import Inputs
from crossmod.defaults import Options
from crossmod.errors import InputError
from crossmod.expression.comparison import Design, against_the_rest, comparison_design
from crossmod.model import Dataset, Findings
from crossmod.read.gene_map import genes_by_id
from crossmod.stats.hypergeometric import overlap_p_value
from crossmod.stats.step_up import benjamini_hochberg

ANALYSIS = Analysis(
    "Differential expression",
    when=lambda study: study.asks("differential_expression"),
    methods=(
        "Genes were called differentially expressed between a condition and the others at a false "
        "discovery rate of 5% and a fold change of 1.5."
    ),
    tables={
        "differential_genes": Result("Differential genes"),
        "differential_overlap": Result(
            "Differential expression",
            "The share of each module's genes that are up or down in a condition, against the "
            "other conditions. P takes the genes as independent, which they are not, so read the "
            "share.",
            {
                "direction": "Up or down in this condition.",
                "overlap": "The module's genes that change so.",
                "module_size": "The module's genes.",
                "share": "Overlap over module size.",
            },
        ),
    },
)
FDR = 0.05
LEAST_FOLD = 1.5


def read(study: Options, dataset: Dataset, findings: Findings) -> dict[str, Design]:
    if not study.has_expression:
        raise InputError("needs expression tables")
    designs = {}
    for genome in filter(dataset.groups_of, dataset.genomes):
        samples = dataset.side_by_side(genome, pd.Index([]))[1]
        if "condition" in samples:
            designs[genome] = comparison_design(
                samples.fillna({"condition": "unlisted"}),
                dataset.covariates[dataset.groups_of(genome)[0]],
            )
            finding = "covariates confounded with condition"
            findings.note_each(
                "differential_expression", finding, designs[genome].confounded, "left out"
            )
    if not designs:
        raise InputError("needs a species whose sample sheet has a `condition`")
    return designs


def run(inputs: Inputs) -> dict[str, Any]:
    dataset, changed, overlaps = inputs.dataset, {}, {}
    for genome, design in inputs.read("differential").items():
        expression = dataset.side_by_side(genome)[0]
        genes = genes_by_id(dataset.genomes[genome])
        changed[genome] = differential_genes(
            expression[expression.index.isin(genes.index)], genes, design
        )
        members = inputs.membership.of_genome(genome)
        overlaps[genome] = differential_overlap(members, genes, changed[genome], design.conditions)
    return {
        "differential_genes": dataset.joined(changed),
        "differential_overlap": dataset.joined(overlaps),
    }


def differential_genes(expression: pd.DataFrame, genes: pd.Series, design: Design) -> pd.DataFrame:
    """Test each condition's mean log2 expression against the mean of the others' means.

    `genes` gives each row's gene, for which its most highly expressed row stands. That choice is
    blind to the conditions.
    """
    by_level = expression.mean(axis=1).sort_values(ascending=False, kind="stable").index
    expression = expression.loc[genes[by_level].drop_duplicates().index]
    tables = []
    for name, folds, p_values in against_the_rest(expression.to_numpy(), design):
        q_values = benjamini_hochberg(p_values)
        columns = {
            "gene": expression.index,
            "condition": name,
            "direction": np.where(folds > 0, "up", "down"),
            "log2_fold": folds,
            "q_value": q_values,
        }
        called = (q_values <= FDR) & (np.abs(folds) >= np.log2(LEAST_FOLD))
        tables.append(pd.DataFrame(columns)[called].sort_values(["q_value", "gene"]))
    return pd.concat(tables, ignore_index=True)


def differential_overlap(
    modules: pd.DataFrame, genes: pd.Series, differential: pd.DataFrame, conditions: pd.Series
) -> pd.DataFrame:
    """Test each module against each condition's up genes and its down genes."""
    changed = {
        key: set(genes[ids])
        for key, ids in differential.groupby(["condition", "direction"])["gene"]
    }
    rows, sizes = [], []
    for module, ids in modules.groupby("module")["gene"]:
        members = set(genes[ids])
        for key in product(conditions.unique(), ["up", "down"]):
            others = changed.get(key, set())
            rows.append((module, *key, len(members & others), len(members)))
            sizes.append(len(others))
    table = pd.DataFrame(
        rows, columns=["module", "condition", "direction", "overlap", "module_size"]
    ).astype({"overlap": int, "module_size": int})
    p_values = overlap_p_value(table["overlap"], table["module_size"], sizes, genes.nunique())
    return table.assign(
        share=table["overlap"] / table["module_size"],
        p_value=p_values,
        q_value=benjamini_hochberg(p_values),
    )
