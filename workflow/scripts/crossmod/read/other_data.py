"""Further data sets, in which a study's modules are tested or scored."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import pandas as pd

from crossmod.errors import InputError
from crossmod.expression.covariates import adjust, choose_covariates
from crossmod.expression.sheet import subject_codes
from crossmod.model import Findings, Genome
from crossmod.read.cleaning import complete_and_varying
from crossmod.read.gene_map import best_kind, genes_by_id, load_genome, match_genes
from crossmod.read.groups import Described, prepare_groups, read_described
from crossmod.read.sheets import Sheet

Settings = Mapping[str, Any]


class OtherData(NamedTuple):
    """A table, and the row of it that stands for each of the study's measured ids that has one."""

    values: pd.DataFrame
    counterparts: pd.Series


def independent_samples(
    settings: Settings, source: str, findings: Findings
) -> tuple[pd.DataFrame, Genome]:
    """Give logs free of conditions, covariates and repeats, which would pass for co-expression."""
    table = read_other(settings, source, findings)
    if "condition" in settings:
        table = _of_condition(table, settings["condition"])
    with Findings() as own:
        groups = prepare_groups({source: table}, settings, source, own)
    findings.add(own)
    matrix, samples = groups.matrices[source], groups.sheets[source]
    covariates = choose_covariates(samples, settings.get("covariates"))
    if "condition" in samples and samples["condition"].nunique() > 1:
        covariates.append("condition")
    findings.note_each(source, "covariates", covariates, "regressed out")
    adjusted = pd.DataFrame(adjust(matrix.to_numpy(), samples[covariates]), matrix.index)
    subjects = subject_codes(samples)
    if repeats := len(subjects) - len(set(subjects)):
        findings.note(source, "further samples of a subject", repeats, "averaged with its first")
        adjusted = complete_and_varying(adjusted.T.groupby(subjects).mean().T, source, findings)
    findings.note(source, "samples kept", adjusted.shape[1])
    return adjusted, load_genome(
        adjusted.index, settings.get("gene_map"), Findings(), source, table.others
    )


def _of_condition(table: Described, condition: str) -> Described:
    conditions = table.sheet.reindex(columns=["condition"])["condition"].astype(str).str.casefold()
    if not (kept := (conditions == condition.casefold()).to_numpy()).any():
        raise InputError(
            f"no sample has the condition {condition!r}; "
            f"the sample sheet has {[*conditions.dropna().unique()]}"
        )
    return table._replace(
        values=table.values.loc[:, kept], sheet=table.sheet[kept].reset_index(drop=True)
    )


def read_other(settings: Settings, source: str, findings: Findings) -> Described:
    # Here `condition` is the one to keep, and not the name of a column.
    sheet = (
        Sheet.read(settings["samples"], settings, ["sample", "subject"])
        if "samples" in settings
        else None
    )
    if not sheet and ("condition" in settings or settings.get("covariates")):
        raise InputError("`condition` and `covariates` need a sample sheet under `samples`")
    return read_described(settings["expression"], settings, sheet, source, findings)


def counterparts(
    ranked: pd.Index,
    theirs: Genome,
    ours: Genome,
    source: str,
    findings: Findings,
    most: int | None = None,
) -> tuple[pd.Index, pd.Series]:
    """Give the first rows in `ranked` of their first `most` genes, and our ids' rows of those.

    Two probes of a gene would share an edge, and explain away each other's other edges.
    """
    kind = best_kind(ours, list(theirs.kinds.values()))
    their_kind = best_kind(theirs, [ours.kinds[kind]])
    matched, genes = match_genes([theirs.kinds[their_kind]], ours, source, findings)
    rows = genes_by_id(theirs, their_kind).reindex(ranked).dropna().drop_duplicates().index[:most]
    matched = matched.dropna()
    links = matched.loc[rows[rows.isin(matched.index)]].drop_duplicates()
    links = links[~links.index.duplicated()]
    if len(links) < 2:
        raise InputError(f"its {len(rows):,} top genes lack the study's. Raise its `top_genes`.")
    findings.note(source, "genes that the study has too", len(links))
    return rows, genes.map(pd.Series(links.index, links.to_numpy())).dropna()


def load_cohort(
    settings: Settings, ours: Genome, source: str, findings: Findings, most: int | None = None
) -> OtherData:
    """Read a data set of `replication`. A gene is its most varying row; `most` keeps the top."""
    matrix, theirs = independent_samples(settings, source, findings)
    by_variance = matrix.var(axis=1).sort_values(ascending=False, kind="stable").index
    rows, matched = counterparts(by_variance, theirs, ours, source, findings, most)
    return OtherData(matrix.loc[rows], matched)
