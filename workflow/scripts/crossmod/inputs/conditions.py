"""The inputs of a cross-condition study."""

from collections.abc import Mapping
from functools import reduce
from typing import Any

import pandas as pd

from crossmod.errors import InputError, examples
from crossmod.inputs.expression import MIN_GENES, complete_and_varying, load_expression
from crossmod.inputs.findings import Findings
from crossmod.inputs.ids import LEAST_MATCH, respell, tidy_ids
from crossmod.inputs.samples import describe_samples, split_by_condition
from crossmod.io.authors import read_bare_matrix
from crossmod.io.expression import read_expression
from crossmod.io.samples import read_samples

Study = Mapping[str, Any]
Matrices = dict[str, pd.DataFrame]


def load_conditions(study: Study, findings: Findings) -> tuple[Matrices, pd.DataFrame]:
    """Give a matrix per condition over the same genes, and a row for each of their samples."""
    sheet = None
    if "samples" in study:
        with findings.checking("samples"):
            sheet = read_samples(study["samples"])
    matrices = _read_matrices(study, sheet, findings)
    if not study["coexpression"]:
        # A tissue's own genes are often all zero in the others. `paper` cannot allow for it.
        spared = set() if study.get("mode") == "paper" else _varying_somewhere(matrices)
        for name, matrix in matrices.items():
            with findings.checking(name):
                matrices[name] = complete_and_varying(matrix, name, findings, spared=spared)
    findings.raise_problems()

    matrices = _on_shared_genes(matrices, study.get("top_genes"), findings)
    if study["coexpression"]:
        for name, matrix in matrices.items():
            matrices[name] = matrix[matrix.index]
    return matrices, describe_samples(matrices, sheet, findings)


def _read_matrices(study: Study, sheet: pd.DataFrame | None, findings: Findings) -> Matrices:
    settings = study["transform"], study.get("min_expression")
    matrices = {}
    for name, path in study.get("conditions", {}).items():
        with findings.checking(name):
            bare = None
            if "gene_ids" in study:
                bare = read_bare_matrix(path, study["gene_ids"], square=study["coexpression"])
            if study["coexpression"]:
                matrix = read_expression(path)[0] if bare is None else bare
                matrices[name] = _checked_coexpression(matrix, path, name, findings)
            else:
                matrices[name] = load_expression(
                    path, *settings, name, findings, bare=bare, refined=study["mode"] == "refined"
                )
    if "expression" in study:
        with findings.checking("expression"):
            matrix = load_expression(
                study["expression"],
                *settings,
                "expression",
                findings,
                refined=study["mode"] == "refined",
            )
            matrices = {} if sheet is None else split_by_condition(matrix, sheet, findings)
    return matrices


def _varying_somewhere(matrices: Matrices) -> set[str]:
    return {
        gene for own in matrices.values() for gene in own.index[own.max(axis=1) > own.min(axis=1)]
    }


def _checked_coexpression(
    matrix: pd.DataFrame, path: str, source: str, findings: Findings
) -> pd.DataFrame:
    if sorted(matrix.index) != sorted(matrix.columns):
        raise InputError(f"{path}: a co-expression matrix needs the same genes in rows and columns")
    findings.note(source, "genes read", len(matrix), "a co-expression matrix, used as it is")
    genes = pd.Index(tidy_ids(pd.Series(matrix.index, dtype=str), source, findings))
    return pd.DataFrame(matrix[matrix.index].to_numpy(), genes, genes)


def _on_shared_genes(matrices: Matrices, top: int | None, findings: Findings) -> Matrices:
    reference = next(iter(matrices.values())).index
    for name, matrix in matrices.items():
        if not matrix.index.equals(reference):
            ids = pd.Series(matrix.index, dtype=str)
            respelt = respell(ids, reference).fillna(ids)
            respelt = respelt.mask(respelt.duplicated(keep=False), ids)  # two rows stay two genes
            matrices[name] = matrix.set_axis(pd.Index(respelt), axis=0)
    indexes = [matrix.index for matrix in matrices.values()]
    shared = reduce(pd.Index.intersection, indexes).sort_values()
    if len(shared) < max(MIN_GENES, LEAST_MATCH * min(map(len, indexes))):
        seen = "; ".join(
            f"{name}: {examples(matrix.index, 3)}" for name, matrix in matrices.items()
        )
        raise InputError(
            f"Only {len(shared)} genes are in every condition. Use one kind of id in all ({seen})."
        )
    partial = reduce(pd.Index.union, indexes).difference(shared)
    findings.note_each("all conditions", "genes absent from some conditions", partial, "dropped")
    if top and top < len(shared):
        ranks = sum(matrix.loc[shared].var(axis=1).rank() for matrix in matrices.values())
        chosen = pd.Series(ranks).nlargest(top).index.sort_values()
        finding = "genes that vary least"
        findings.note_each("all conditions", finding, shared.difference(chosen), "dropped")
        shared = chosen
    findings.note("all conditions", "genes kept", len(shared))
    # Popping frees each matrix as its copy is made.
    return {name: matrices.pop(name).loc[shared] for name in list(matrices)}
