"""The Dataset of a cross-condition study."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from crossmod.errors import InputError, examples
from crossmod.expression.conditions import (
    LEAST_REFINED_FREEDOM,
    ONE_CONDITION,
    check_searchable,
    require_freedom,
    require_subjects,
)
from crossmod.expression.covariates import adjust, choose_covariates, covariate_basis
from crossmod.expression.misuse import refuse_transposed_together
from crossmod.expression.sheet import subject_codes
from crossmod.model import SHARED, Dataset, Findings
from crossmod.read.authors import read_bare_matrix
from crossmod.read.gene_map import load_genome
from crossmod.read.groups import Described, Groups, note_roles, prepare_groups, read_described
from crossmod.read.ids import LEAST_MATCH, respell, tidy_ids
from crossmod.read.matrix import read_expression
from crossmod.read.sheets import Sheet

Settings = Mapping[str, Any]


def read_conditions(study: Settings, threads: int = 1) -> Dataset:
    """Give a matrix per condition over the same genes, or raise all the problems at once."""
    with Findings() as findings:
        sheet = None
        if "samples" in study:
            with findings.checking("samples"):
                sheet = Sheet.read(study["samples"], study)
        tables = _read_tables(study, sheet, findings, threads)
    refuse_transposed_together({name: own.values for name, own in tables.items()})
    tables = _on_shared_genes(tables, findings)
    others = next(iter(tables.values())).others
    with findings:
        if study["coexpression"]:
            groups = Groups(
                {name: own.values[own.values.index] for name, own in tables.items()},
                {},
                {},
                pd.DataFrame(),
            )
            groups.sheets.update(
                {
                    name: pd.DataFrame({"sample": own.columns})
                    for name, own in groups.matrices.items()
                }
            )
        else:
            groups = prepare_groups(
                tables, study, "expression" if "expression" in study else "all conditions", findings
            )
    del tables
    matrices = _most_varying(groups.matrices, study.get("top_genes"), findings)
    sheets = {name: own.assign(condition=name) for name, own in groups.sheets.items()}
    samples = pd.concat(sheets.values(), ignore_index=True)
    covariates = choose_covariates(samples, study.get("covariates"))
    note_roles(samples, covariates, "samples", findings)
    with findings:
        for name, own in sheets.items():
            findings.note(name, "samples kept", len(own))
            with findings.checking(name):
                check_design(name, own, covariates, study)
        with findings.checking("all conditions"):
            check_searchable(matrices, study)
        genes = next(iter(matrices.values())).index
        with findings.checking("gene_map"):
            genomes = {
                SHARED: load_genome(genes, study.get("gene_map"), findings, "gene_map", others)
            }
    by_group = dict.fromkeys(matrices, covariates)
    return Dataset(
        False, matrices, sheets, by_group, genomes, groups.scales, groups.quality, findings=findings
    )


def check_design(name: str, sheet: pd.DataFrame, nuisances: list[str], study: Settings) -> None:
    covariates = sheet[nuisances]
    if study["mode"] == "refined":
        require_subjects(name, subject_codes(sheet))
        require_freedom(name, covariate_basis(covariates))
    else:
        adjust(np.empty((0, len(covariates))), covariates)


def _read_tables(
    study: Settings, sheet: Sheet | None, findings: Findings, threads: int
) -> dict[str, Described]:
    if "expression" in study:
        with findings.checking("expression"):
            whole = read_described(study["expression"], study, sheet, "expression", findings)
            return _by_condition(whole, study, findings)
        return {}

    def read(name: str) -> tuple[Described | None, Findings]:
        path, own = study["conditions"][name], Findings()
        with own.checking(name):
            if study["coexpression"]:
                return _coexpression(path, study, name, own), own
            table = read_described(path, study, sheet, name, own, condition=name)
            return table, own
        return None, own

    tables = {}
    with ThreadPoolExecutor(threads) as pool:
        for name, (table, own) in zip(
            study["conditions"], pool.map(read, study["conditions"]), strict=True
        ):
            findings.add(own)
            if table:
                tables[name] = table
    return tables


def _by_condition(whole: Described, study: Settings, findings: Findings) -> dict[str, Described]:
    """Cut one table into its conditions, in the order in which they first come in it."""
    if "condition" not in whole.sheet:
        if len(whole.sheet.columns) > 1:
            detail = (
                f"set `condition` to one of {examples(whole.sheet.columns[1:])} to compare some"
            )
            findings.note("samples", "no column of conditions", 1, detail, check=True)
        return {ONE_CONDITION: whole}
    conditions = whole.sheet["condition"]
    findings.note_each(
        "samples",
        "columns without a condition",
        whole.sheet["sample"][conditions.isna()],
        "left out",
        check=True,
    )
    # Result tables list conditions with commas between them.
    with_commas = conditions[conditions.str.contains(",")].unique()
    findings.note_each(
        "samples", "conditions with a comma", with_commas, "written with a semicolon"
    )
    conditions = conditions.str.replace(",", ";")
    sizes = conditions.value_counts(sort=False)
    if study["expression"].lower().endswith(".h5ad"):
        rare = sizes.index[sizes <= LEAST_REFINED_FREEDOM]
        findings.note_each(
            "samples", "conditions with too few samples", rare, "left out", check=True
        )
        sizes = sizes.drop(rare)
    if sizes.empty:
        raise InputError(
            f"no condition has the {LEAST_REFINED_FREEDOM + 1} samples that are needed"
        )
    marks = {str(name): (conditions == name).to_numpy() for name in sizes.index}
    return {
        name: Described(
            whole.values.loc[:, own], whole.others, whole.sheet[own].reset_index(drop=True)
        )
        for name, own in marks.items()
    }


def _coexpression(path: str, study: Settings, source: str, findings: Findings) -> Described:
    if "gene_ids" in study:
        matrix = read_bare_matrix(path, study["gene_ids"], square=True)
    else:
        matrix = read_expression(path, lambda names: list(range(len(names)))).values
    if sorted(matrix.index) != sorted(matrix.columns):
        raise InputError(f"{path}: a co-expression matrix needs the same genes in rows and columns")
    findings.note(source, "genes read", len(matrix), "a co-expression matrix, used as it is")
    genes = pd.Index(tidy_ids(pd.Series(matrix.index, dtype=str), source, findings))
    values = pd.DataFrame(matrix[matrix.index].to_numpy(), genes, genes)
    return Described(values, values.iloc[:, :0], pd.DataFrame())


def _on_shared_genes(tables: dict[str, Described], findings: Findings) -> dict[str, Described]:
    reference = next(iter(tables.values())).values.index
    indexes = {}
    for name, table in tables.items():
        ids = pd.Series(table.values.index, dtype=str)
        if not table.values.index.equals(reference):
            respelt = respell(ids, reference).fillna(ids)
            ids = respelt.mask(respelt.duplicated(keep=False), ids)  # two rows stay two genes
        indexes[name] = pd.Index(ids)
    shared = reduce(pd.Index.intersection, indexes.values()).sort_values()
    if len(tables) > 1 and len(shared) < max(1, LEAST_MATCH * min(map(len, indexes.values()))):
        seen = "; ".join(f"{name}: {examples(ids, 3)}" for name, ids in indexes.items())
        raise InputError(
            f"Only {len(shared)} genes are in every condition. Use one kind of id in all ({seen})."
        )
    absent = reduce(pd.Index.union, indexes.values()).difference(shared)
    findings.note_each("all conditions", "genes absent from some conditions", absent, "dropped")
    for name, ids in indexes.items():
        if not (ids.equals(shared) and ids.equals(tables[name].values.index)):
            tables[name] = tables[name]._replace(
                values=tables[name].values.set_axis(ids).loc[shared]
            )
    return tables


def _most_varying(
    matrices: dict[str, pd.DataFrame], top: int | None, findings: Findings
) -> dict[str, pd.DataFrame]:
    """Keep the genes that cleaning left in every condition, or the `top` of them."""
    shared = reduce(pd.Index.intersection, [own.index for own in matrices.values()]).sort_values()
    if top and top < len(shared):
        ranks = sum(matrix.loc[shared].var(axis=1).rank() for matrix in matrices.values())
        chosen = pd.Series(ranks).nlargest(top).index.sort_values()
        findings.note_each(
            "all conditions", "genes that vary least", shared.difference(chosen), "dropped"
        )
        shared = chosen
    findings.note("all conditions", "genes kept", len(shared))
    # Popping frees each matrix as its copy is made.
    return {name: matrices.pop(name).reindex(shared) for name in list(matrices)}
