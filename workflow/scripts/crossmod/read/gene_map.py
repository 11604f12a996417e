"""Other ids of the measured genes, and which measured ids are one gene."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from crossmod.errors import InputError
from crossmod.expression.sheet import name_key
from crossmod.model import OWN_IDS, Findings, Genome
from crossmod.read.ids import count_known, match_ids, plain_id, spellings_in
from crossmod.read.table import read_table

SEVERAL_IDS = re.compile(r"///|[|;]")
NO_ID = r"(?i)|0|-+|[.?]|#?n/?a|null|none|unknown"
# No gene has so many probes, so such an id stands for "no id" too.
MOST_PROBES = 50
NAME_COLUMN = re.compile(r"(hgnc|mgi|external|approved)?(gene)?(short)?(symbol|name)s?")


def load_genome(
    genes: pd.Index,
    path: str | None,
    findings: Findings,
    source: str,
    beside: pd.DataFrame | None = None,
) -> Genome:
    """Gather other ids from a `gene_map`, or else from the columns `beside` the expression."""
    columns, names = {}, pd.Series(dtype=str)
    if path:
        table = read_table(path)
        if len(table.header) < 2:
            raise InputError(
                f"{path}: expected the measured ids, then a column for each other kind."
            )
        measured = max(table.cells, key=lambda at: count_known(table.cells[at], genes))
        ids = match_ids(table.cells[measured], genes, source, findings, of=OWN_IDS)
        cells = table.cells.set_axis(ids.to_numpy())[ids.notna().to_numpy()]
        columns = {table.header[at]: _split(cells[at]) for at in cells if at != measured}
        names = next(iter(columns.values()))
    elif beside is not None:
        named = (name for name in beside if NAME_COLUMN.fullmatch(name_key(name)))
        columns = {name: _split(beside[name].reindex(genes)) for name in named}
    by_title = sorted(columns, key=lambda name: "symbol" not in name_key(name))
    names = next(
        (columns[name] for name in by_title if NAME_COLUMN.fullmatch(name_key(name))), names
    )
    kinds = {f"gene_map's {name!r}": ids for name, ids in columns.items() if len(ids)}
    return Genome(genes, {OWN_IDS: genes.to_series()} | kinds, names)


def _split(cells: pd.Series) -> pd.Series:
    lists = (
        cells.dropna()
        .astype(str)
        .map(lambda cell: [plain_id(own.strip()) for own in SEVERAL_IDS.split(cell)])
    )
    ids = lists.explode().astype(str)
    probes = ids.reset_index().drop_duplicates().iloc[:, 1].value_counts()
    return ids[~ids.str.fullmatch(NO_ID) & (ids.map(probes) <= MOST_PROBES)]


def ids_of(genome: Genome, kind: str) -> pd.Index:
    return pd.Index(genome.kinds[kind].unique())


def best_kind(genome: Genome, spellings: Sequence[pd.Series]) -> str:
    """Choose the kind through which one of a file's id columns reaches most measured ids."""
    if len(genome.kinds) == 1:
        return OWN_IDS
    distinct = [ids.drop_duplicates() for ids in spellings]

    def reached(kind: str) -> int:
        own, known = genome.kinds[kind], ids_of(genome, kind)
        return max(
            own.index[own.isin(spellings_in(known, ids).values())].nunique() for ids in distinct
        )

    return max(genome.kinds, key=reached)


def genes_by_id(genome: Genome, kind: str = OWN_IDS) -> pd.Series:
    """Give the gene of each measured id that has an id of this kind.

    Measured ids that share such an id or a name are one gene. So neither the probes of a gene
    nor its several orthologs count twice.
    """
    own = genome.kinds[kind]
    if kind == OWN_IDS and genome.names.empty:
        return own
    measured = own.index.unique()
    names = genome.names[genome.names.index.isin(measured)]
    links = pd.concat(["id " + own, "name " + names])
    at = measured.get_indexer(links.index), pd.factorize(links)[0]
    holds = sparse.csr_array((np.ones(len(links)), at))
    graph = sparse.block_array([[None, holds], [holds.T, None]])
    gene = connected_components(graph, directed=False)[1][: len(measured)]
    named = names[~names.index.duplicated()].reindex(measured).groupby(gene).transform("first")
    return named.fillna(measured.to_series().groupby(gene).transform("first"))


def match_genes(
    spellings: Sequence[pd.Series], genome: Genome, source: str, findings: Findings
) -> tuple[pd.Series, pd.Series]:
    """Match the best of a file's columns of ids to the genome.

    Gives the gene of each of its rows, NaN if unknown, and of each measured id that could have one.
    """
    kind = best_kind(genome, spellings)
    known, genes, own = ids_of(genome, kind), genes_by_id(genome, kind), genome.kinds[kind]
    ids = (
        max(spellings, key=lambda ids: count_known(ids, known))
        if len(spellings) > 1
        else spellings[0]
    )
    gene_of = dict(zip(own.tolist(), genes[own.index].tolist(), strict=True))
    return match_ids(ids, known, source, findings, of=kind).map(gene_of).astype(str), genes


def measured_ids(ids: pd.Series, genome: Genome, source: str, findings: Findings) -> pd.Series:
    """Turn a file's ids into measured ids. A row repeats for each probe, or is dropped."""
    kind = best_kind(genome, [ids])
    matched = match_ids(ids, ids_of(genome, kind), source, findings, of=kind).dropna()
    if kind == OWN_IDS:
        return matched
    own = genome.kinds[kind]
    return matched.to_frame("id").join(pd.Series(own.index, own.to_numpy(), name="gene"), on="id")[
        "gene"
    ]
