"""Another data set in which to look for a study's modules."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from crossmod.errors import InputError, examples
from crossmod.expression.covariates import adjust, choose_covariates
from crossmod.inputs.comparison import subject_codes
from crossmod.inputs.expression import complete_and_varying, load_expression
from crossmod.inputs.findings import Findings
from crossmod.inputs.gene_map import GeneMap, load_gene_map
from crossmod.inputs.ids import match_ids
from crossmod.inputs.samples import rows_of
from crossmod.io.samples import read_samples

Dataset = Mapping[str, Any]


def load_replication(
    name: str, dataset: Dataset, gene_map: GeneMap, findings: Findings
) -> tuple[pd.DataFrame, pd.Series]:
    """Give a row for each of the top varying genes, and the row of each of the study's ids."""
    source = f"replication {name}"
    matrix = load_expression(dataset["expression"], dataset["transform"], None, source, findings)
    if "samples" in dataset:
        matrix = _independent_samples(matrix, dataset, source, findings)
    elif "condition" in dataset or dataset.get("covariates"):
        raise InputError("`condition` and `covariates` need a sample sheet under `samples`")
    matrix = complete_and_varying(matrix, source, findings)
    findings.note(source, "samples kept", matrix.shape[1])

    their_map = load_gene_map(dataset.get("gene_map"), matrix.index, Findings())
    kind = gene_map.best_kind(list(their_map.kinds.values()))
    their_kind = their_map.best_kind([gene_map.kinds[kind]])
    their_ids = their_map.kinds[their_kind]
    matched = match_ids(their_ids, gene_map.ids(kind), source, findings, of=kind).dropna()

    # Two probes of a gene would share an edge, and explain away each other's other edges.
    by_variance = matrix.var(axis=1).sort_values(ascending=False, kind="stable").index
    their_genes = their_map.genes(their_kind).reindex(by_variance).dropna().drop_duplicates()
    rows = their_genes.index[: dataset["top_genes"]]
    findings.note(source, "genes in the network", len(rows), "those that vary most")

    genes = gene_map.genes(kind)
    gene_of = gene_map.by_id(kind, genes)
    links = matched.loc[rows[rows.isin(matched.index)]].map(gene_of).drop_duplicates()
    links = links[~links.index.duplicated()]
    if len(links) < 2:
        raise InputError(f"its {len(rows):,} top genes lack the study's. Raise its `top_genes`.")
    findings.note(source, "genes in the network and in the study", len(links))
    return matrix.loc[rows], genes.map(pd.Series(links.index, links.to_numpy())).dropna()


def _independent_samples(
    matrix: pd.DataFrame, dataset: Dataset, source: str, findings: Findings
) -> pd.DataFrame:
    """Remove what would pass for co-expression: conditions, covariates and repeated subjects."""
    sheet = read_samples(dataset["samples"])
    samples = rows_of(matrix.columns, sheet)
    kept = samples["sample"].notna()
    if not kept.any():
        raise InputError(
            f"the sample sheet lists {examples(sheet['sample'])}, but the columns are "
            f"{examples(matrix.columns)}. Spell the samples alike in both."
        )
    findings.note_each(source, "columns not in the sample sheet", matrix.columns[~kept], "left out")
    conditions = samples.reindex(columns=["condition"])["condition"].astype(str)
    if "condition" in dataset:
        kept &= conditions.str.casefold() == dataset["condition"].casefold()
        if not kept.any():
            raise InputError(
                f"no sample has the condition {dataset['condition']!r}; "
                f"the sample sheet has {[*conditions.dropna().unique()]}"
            )
    samples = samples.assign(condition=conditions.str.casefold())[kept]
    matrix = complete_and_varying(matrix.loc[:, kept.to_numpy()], source, findings)

    covariates = choose_covariates(samples, dataset.get("covariates"))
    if samples["condition"].nunique() > 1:
        covariates.append("condition")
    findings.note_each(source, "covariates", covariates, "regressed out")
    adjusted = pd.DataFrame(adjust(matrix.to_numpy(), samples[covariates]), matrix.index)
    subjects = subject_codes(samples)
    if repeats := len(subjects) - len(set(subjects)):
        findings.note(source, "further samples of a subject", repeats, "averaged with its first")
    return adjusted.T.groupby(subjects).mean().T
