"""A collection of gene sets, over the genes of all of a study's genomes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from crossmod.frames import stack
from crossmod.sets.enrichment import enrich
from crossmod.sets.incidence import incidence

EXPERIMENTAL = 2  # in `sets`; other evidence is 1
POOLED = "all species"


@dataclass(frozen=True)
class GeneSets:
    """`sets` is genes by terms, and `ancestors` terms by terms. Several probes can be one gene."""

    rows: pd.Series  # the row of `sets`, by genome and measured id
    genes: pd.DataFrame  # genome and name of each row
    sets: sparse.csr_array
    terms: pd.DataFrame  # term, name, and for an ontology namespace
    ancestors: sparse.csr_array

    @classmethod
    def of(
        cls,
        matched: Mapping[str, tuple[pd.DataFrame, pd.Series]],
        terms: pd.DataFrame,
        ancestors: sparse.csr_array | None = None,
    ) -> Self:
        """Take, by genome, rows of gene, term and experimental, and each measured id's gene."""
        ids, rows, blocks = pd.Index(terms["term"]), {}, []
        names: dict[str, pd.DataFrame] = {}
        if ancestors is None:
            ancestors = sparse.eye_array(len(ids), dtype=bool, format="csr")
        for genome, (members, genes) in matched.items():
            background = pd.Index(genes.unique()).sort_values()
            first = sum(map(len, names.values()))
            rows[genome] = pd.Series(background.get_indexer(genes) + first, genes.index)
            names[genome] = pd.DataFrame({"name": background})
            # A product by columns becomes sorted rows in one pass; one by rows would need sorting.
            any_evidence, experimental = (
                (incidence(own["gene"], own["term"], background, ids).tocsc() @ ancestors).tocsr()
                for own in (members, members[members["experimental"]])
            )
            blocks.append(any_evidence.astype(np.int8) + experimental)
        return cls(
            pd.concat(rows),
            stack(names, "genome"),
            sparse.vstack(blocks, format="csr"),
            terms,
            ancestors,
        )

    @property
    def genomes(self) -> list[str]:
        return list(self.genes["genome"].unique())

    @cached_property
    def positions(self) -> pd.Index:
        return pd.Index(self.terms["term"])

    @cached_property
    def shares(self) -> NDArray[np.float64]:
        """Each term's share of the annotated genes."""
        holds = self.sets > 0
        return np.asarray(holds.sum(axis=0) / np.count_nonzero(holds.sum(axis=1)))

    def rows_of(self, genomes: Iterable[str], genes: Iterable[str]) -> NDArray[np.intp]:
        """Give the row of each measured id, or -1."""
        keys = pd.MultiIndex.from_arrays([list(genomes), list(genes)])
        return self.rows.reindex(keys, fill_value=-1).to_numpy()

    def members(self, modules: pd.DataFrame) -> sparse.csr_array:
        """Give modules from 1 by genes, from rows of module, genome and gene."""
        rows = pd.Series(self.rows_of(modules["genome"], modules["gene"]))
        numbers = pd.RangeIndex(1, max(modules["module"], default=0) + 1)
        return incidence(modules["module"], rows, numbers, self.genes.index)

    def by_gene(self, genes: pd.DataFrame) -> sparse.csr_array:
        """Give `sets` with a row for each species and gene, empty if it has no annotation."""
        rows = pd.Series(self.rows_of(genes["species"], genes["gene"]))
        picks = incidence(pd.Series(rows.index), rows, rows.index, self.genes.index)
        return picks.astype(np.int8) @ self.sets

    def enrich(self, modules: pd.DataFrame, genomes: Sequence[str]) -> pd.DataFrame:
        """Give what `enrich` gives among the genes of `genomes`, and the genes behind each row."""
        own = np.flatnonzero(self.genes["genome"].isin(genomes))
        members, sets = self.members(modules)[:, own], self.sets[own]
        table = enrich(members, sets, self.terms)
        columns = self.positions.get_indexer(table["term"])
        shared = sparse.csr_array(
            members[table["module"].to_numpy() - 1].multiply(sets.T.tocsr()[columns])
        )
        shared.sort_indices()
        names = np.split(self.genes["name"].to_numpy()[own][shared.indices], shared.indptr[1:-1])
        return table.assign(genes=[",".join(each) for each in names[: len(table)]])
