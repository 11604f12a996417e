"""Edge lists: two columns of genes and an optional signed weight."""

from pathlib import Path

import pandas as pd

from crossmod.errors import InputError
from crossmod.read.table import Table, names_any, read_table

FIRST = ("gene_a", "gene1", "source", "from", "fromNode", "node1", "node_a", "protein1")
SECOND = ("gene_b", "gene2", "target", "to", "toNode", "node2", "node_b", "protein2")
WEIGHT = ("weight", "sign", "correlation", "cor", "r", "score", "combined_score")


def read_network(path: str | Path) -> pd.DataFrame:
    table = read_table(path, is_header=names_any(*FIRST, *SECOND, at_least=2), pairs=True)
    first, second = table.position(*FIRST), table.position(*SECOND)
    if first is None or second is None:
        return _without_header(table)
    edges = table.cells[table.cells.notna().sum(axis=1) > 1]
    weight = table.position(*WEIGHT)
    if weight is None and len(table.header) == 3:
        other = 3 - first - second
        weight = other if table.parse_numbers(edges[other]).notna().any() else None
    network = pd.DataFrame({"gene_a": edges[first], "gene_b": edges[second]})
    network["weight"] = 1.0 if weight is None else table.numbers(weight)
    incomplete = network.isna().any(axis=1)
    if incomplete.any():
        raise InputError(f"{path}, line {incomplete.idxmax()}: a gene or the weight is missing")
    return network.reset_index(drop=True)


def _without_header(table: Table) -> pd.DataFrame:
    """Read a bare list of pairs, as the OrthoClust authors' programs take it."""
    if len(table.header) != 2 or not _starts_with_genes(table):
        raise InputError(
            f"{table.path}: expected the columns gene_a, gene_b and optionally weight, "
            f"but the header is {table.header}"
        )
    return (
        table.without_header()
        .cells.dropna()
        .set_axis(["gene_a", "gene_b"], axis=1)
        .assign(weight=1.0)
    )


def _starts_with_genes(table: Table) -> bool:
    recurs = table.cells.isin(table.header).any(axis=None)
    return bool(recurs) or all(map(str.isdigit, table.header))
