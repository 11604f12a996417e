"""Enrichment of modules that may overlap, and whose members may be several probes of a gene."""

from collections.abc import Mapping

import pandas as pd
from scipy import sparse

from crossmod.annotation.enrichment import enrich
from crossmod.annotation.incidence import incidence
from crossmod.annotation.ontology import ancestry, parent_links
from crossmod.frames import stack


class GeneSets:
    """One collection. `genes` gives the gene of each measured id, and so the background."""

    def __init__(
        self, genes: pd.Series, members: pd.DataFrame, terms: pd.DataFrame, parents: pd.DataFrame
    ) -> None:
        self.genes, self.background = genes, pd.Index(genes.unique()).sort_values()
        ids = pd.Index(terms["term"])
        direct = incidence(members["gene"], members["term"], self.background, ids)
        self.sets = direct @ ancestry(parent_links(parents, ids))
        self.terms = terms

    def members(self, modules: pd.DataFrame) -> tuple[pd.Index, sparse.csr_array]:
        """Give the modules' labels, and modules by genes, from rows of module and measured id."""
        labels = pd.Index(modules["module"].unique()).sort_values()
        genes = modules["gene"].map(self.genes)
        return labels, incidence(modules["module"], genes, labels, self.background)

    def enrich(self, modules: pd.DataFrame) -> pd.DataFrame:
        """Give what `enrich` gives, and the genes that module and term share."""
        labels, members = self.members(modules)
        table = enrich(members, self.sets, self.terms)
        rows = table["module"].to_numpy() - 1
        columns = pd.Index(self.terms["term"]).get_indexer(table["term"])
        shared = members[rows].multiply(self.sets.T.tocsr()[columns]).tolil()
        names = self.background.to_numpy()
        return table.assign(module=labels[rows], genes=[",".join(names[at]) for at in shared.rows])


def enrich_collections(modules: pd.DataFrame, collections: Mapping[str, GeneSets]) -> pd.DataFrame:
    """Test each collection by itself, so that adding one changes nothing about the others."""
    return stack({name: sets.enrich(modules) for name, sets in collections.items()}, "collection")
