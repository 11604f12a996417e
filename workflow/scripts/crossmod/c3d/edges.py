"""Each module's strongest edges, as in Figure 4 of Xiao et al. 2014 (PLoS Genetics 10:e1004006)."""

import math
from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmod.c3d.networks import unit_diagonal
from crossmod.errors import InputError
from crossmod.expression.conditions import checked_table, values_of
from crossmod.expression.correlation import unit_rows

STRIP_VALUES = 1 << 20
EDGE_COLUMNS = {
    "module": "int64",
    "gene_a": "str",
    "gene_b": "str",
    "weight": "float64",
    "conditions": "str",
}


def module_edges(
    conditions: Mapping[str, pd.DataFrame],
    modules: pd.DataFrame,
    *,
    coexpression: bool = False,
    top_share: float = 0.05,
) -> pd.DataFrame:
    """List the gene pairs that are among a module's strongest in a condition that holds it.

    Each such condition keeps the `top_share` of pairs with the largest absolute correlation.
    `weight` is the mean over those conditions of the correlation where the pair is kept and 0
    where it is not; `conditions` names the ones that keep it.
    """
    if not 0 < top_share <= 1:
        raise InputError(f"`top_share` must be above 0 and at most 1, not {top_share!r}.")
    tables = {
        str(name): checked_table(str(name), t, coexpression) for name, t in conditions.items()
    }
    memberships = modules.assign(
        gene=modules["gene"].astype(str),
        conditions=modules["conditions"].astype(str).str.split(","),
    ).explode("conditions")
    for name, genes in memberships.groupby("conditions")["gene"]:
        if name not in tables or not genes.isin(tables[name].index).all():
            raise InputError(
                f"The modules name condition {name!r}, whose table is missing or lacks some of "
                "their genes: give the tables in which the modules were found."
            )
    edges = [
        _averaged_edges(tables, members, coexpression, top_share).assign(module=module)
        for module, members in memberships.groupby("module")
    ]
    table = pd.concat(edges, ignore_index=True) if edges else pd.DataFrame()
    return table.reindex(columns=list(EDGE_COLUMNS)).astype(EDGE_COLUMNS)


def _averaged_edges(
    tables: Mapping[str, pd.DataFrame], members: pd.DataFrame, coexpression: bool, top_share: float
) -> pd.DataFrame:
    genes = pd.Index(members["gene"].unique()).sort_values()
    strongest = {}
    for name, table in tables.items():
        held = np.flatnonzero(genes.isin(members.loc[members["conditions"] == name, "gene"]))
        if held.size:
            values = values_of(name, table, genes[held], coexpression)
            matrix = unit_diagonal(values) if coexpression else unit_rows(values)
            cells, weights = _strongest_pairs(matrix, coexpression, top_share)
            strongest[name] = (
                held[cells // held.size] * len(genes) + held[cells % held.size],
                weights,
            )

    pairs = (
        pd.Index(np.concatenate([cells for cells, _ in strongest.values()])).unique().sort_values()
    )
    total = np.zeros(len(pairs))
    # Each distinct list of conditions is spelt out once, not once per edge.
    lists, list_of_pair = [""], np.zeros(len(pairs), np.intp)
    for name, (cells, weights) in strongest.items():
        rows = pairs.searchsorted(cells)
        total[rows] += weights
        codes, extended = pd.factorize(list_of_pair[rows])
        list_of_pair[rows] = len(lists) + codes
        lists += [f"{lists[index]},{name}" if index else name for index in extended]
    edges = pd.DataFrame(
        {
            "gene_a": genes[pairs // len(genes)],
            "gene_b": genes[pairs % len(genes)],
            "weight": (total / len(strongest)).round(6),
            "conditions": pd.Index(lists)[list_of_pair],
        }
    )
    return edges.sort_values("weight", key=np.abs, ascending=False, kind="stable")


def _strongest_pairs(
    matrix: NDArray[np.float64], coexpression: bool, top_share: float
) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """Give flat indices into the upper triangle, and weights; of equal pairs the first wins."""
    size = len(matrix)
    wanted = math.ceil(round(top_share * size * (size - 1) / 2, 6))
    cells, weights, weakest = np.empty(0, np.intp), np.empty(0), 0.0
    height = max(1, STRIP_VALUES // size)
    for top in range(0, size, height):
        rows = slice(top, top + height)
        strip = matrix[rows, top:] if coexpression else matrix[rows] @ matrix[top:].T
        strip = strip.round(10)  # so that ties are not settled by rounding error
        row, column = np.nonzero(np.triu(np.abs(strip) > weakest, 1))
        cells = np.concatenate([cells, (top + row) * size + top + column])
        weights = np.concatenate([weights, strip[row, column]])
        if len(cells) > wanted:
            strength = np.abs(weights)
            weakest = np.partition(strength, -wanted)[-wanted]
            keep = strength > weakest
            keep[np.flatnonzero(strength == weakest)[: wanted - keep.sum()]] = True
            cells, weights = cells[keep], weights[keep]
    return cells, weights
