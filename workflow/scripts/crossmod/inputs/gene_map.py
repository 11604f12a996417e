"""Other ids of the measured genes, and which measured ids are one gene."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from crossmod.errors import InputError
from crossmod.inputs.findings import Findings
from crossmod.inputs.ids import match_ids, plain_id, spellings_in
from crossmod.io.table import read_table

SEVERAL_IDS = re.compile(r"///|[|;]")
NO_ID = ["", "-", "---", "NA", "N/A", "#N/A"]
OWN_IDS = "the expression data"


@dataclass(frozen=True)
class GeneMap:
    """Each series is indexed by measured id, which repeats if it has several ids of one kind."""

    kinds: dict[str, pd.Series]
    names: pd.Series

    def ids(self, kind: str) -> pd.Index:
        return pd.Index(self.kinds[kind].unique())

    def labels(self, measured: pd.Index) -> pd.Series:
        """Give each measured id's name, or the id itself."""
        names = self.names[~self.names.index.duplicated()]
        return names.reindex(measured).fillna(measured.to_series())

    def best_kind(self, spellings: Sequence[pd.Series]) -> str:
        """Choose the kind through which one of a file's id columns reaches most measured ids."""
        distinct = [ids.drop_duplicates() for ids in spellings]

        def reached(kind: str) -> int:
            own, known = self.kinds[kind], self.ids(kind)
            return max(
                own.index[own.isin(spellings_in(known, ids).values())].nunique() for ids in distinct
            )

        return max(self.kinds, key=reached)

    def genes(self, kind: str) -> pd.Series:
        """Give the gene of each measured id that has an id of this kind.

        Measured ids that share such an id or a name are one gene. So neither the probes of a gene
        nor its several orthologs count twice.
        """
        own = self.kinds[kind]
        measured = own.index.unique()
        names = self.names[self.names.index.isin(measured)]
        links = pd.concat(["id " + own, "name " + names])
        at = measured.get_indexer(links.index), pd.factorize(links)[0]
        holds = sparse.csr_array((np.ones(len(links)), at))
        graph = sparse.block_array([[None, holds], [holds.T, None]])
        gene = connected_components(graph, directed=False)[1][: len(measured)]
        named = names[~names.index.duplicated()].reindex(measured).groupby(gene).transform("first")
        return named.fillna(measured.to_series().groupby(gene).transform("first"))

    def by_id(self, kind: str, genes: pd.Series) -> dict[str, str]:
        """Look `genes`, which are by measured id, up by the ids of this kind."""
        ids = self.kinds[kind]
        return dict(zip(ids.tolist(), genes[ids.index].tolist(), strict=True))


def load_gene_map(path: str | None, measured: pd.Index, findings: Findings) -> GeneMap:
    """Read a table of measured ids and their other ids. Without one, each id is its own gene."""
    own = measured.to_series()
    if path is None:
        return GeneMap({OWN_IDS: own}, own)
    table = read_table(path)
    if len(table.header) < 2:
        raise InputError(f"{path}: expected the measured ids, then a column for each other kind.")
    ids = match_ids(table.cells[0], measured, "gene_map", findings, of=OWN_IDS)
    cells = table.cells.set_axis(ids.to_numpy())[ids.notna().to_numpy()]
    columns = {at: _split(cells[at]) for at in range(1, len(table.header))}
    kinds = {f"gene_map's {table.header[at]!r}": ids for at, ids in columns.items() if len(ids)}
    return GeneMap({OWN_IDS: own} | kinds, columns[table.position("symbol", "gene_symbol") or 1])


def _split(cells: pd.Series) -> pd.Series:
    lists = cells.dropna().map(
        lambda cell: [plain_id(own.strip()) for own in SEVERAL_IDS.split(cell)]
    )
    ids = lists.explode().astype(str)
    return ids[~ids.isin(NO_ID)]
