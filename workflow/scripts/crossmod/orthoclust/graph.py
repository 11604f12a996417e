"""The networks of all species and their orthologs, as plain arrays."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Graph(NamedTuple):
    """Genes numbered from 0 across all species, with each pair or triplet listed once.

    Nothing here depends on the cost's settings, so one file serves a whole kappa scan:
    `np.savez(path, **graph._asdict())` writes it and `Graph(**np.load(path))` reads it.
    """

    species: NDArray[np.int32]  # the species index of each gene
    edges: NDArray[np.int32]  # m x 2, within species
    edge_weights: NDArray[np.float64]  # signed, never 0
    orthologs: NDArray[np.int32]  # k x 2, between species
    ortholog_weights: NDArray[np.float64]  # (1/d_i + 1/d_j) / 2
    triplets: NDArray[np.int32]  # t x 3, one-to-one-to-one; empty unless there are three species

    @property
    def n_species(self) -> int:
        return int(self.species.max()) + 1

    def of_genes(self, genes: NDArray[np.integer]) -> "Graph":
        """Keep `genes`, numbered in that order, and the links among them, with their weights."""
        position = np.full(len(self.species), -1, np.int32)
        position[genes] = np.arange(len(genes))
        edges, orthologs, triplets = (
            (position[links] >= 0).all(axis=1)
            for links in (self.edges, self.orthologs, self.triplets)
        )
        species = self.species[genes]
        # kappa is scaled by the number of species, which is read from the highest index.
        species[species == species.max()] = self.n_species - 1
        return Graph(
            species=species,
            edges=position[self.edges[edges]],
            edge_weights=self.edge_weights[edges],
            orthologs=position[self.orthologs[orthologs]],
            ortholog_weights=self.ortholog_weights[orthologs],
            triplets=position[self.triplets[triplets]],
        )

    def with_orthologs_of(self, genes: NDArray[np.bool_]) -> "Graph":
        """Keep the orthologs and triplets among the marked genes, and all else."""
        kept = genes[self.orthologs].all(axis=1)
        return self._replace(
            orthologs=self.orthologs[kept],
            ortholog_weights=self.ortholog_weights[kept],
            triplets=self.triplets[genes[self.triplets].all(axis=1)],
        )

    def with_shuffled_orthologs(self, seed: int) -> "Graph":
        """Permute each species' genes that have orthologs, which keeps the families' shapes."""
        rng, renamed = np.random.default_rng(seed), np.arange(len(self.species), dtype=np.int32)
        linked = np.unique(self.orthologs)
        for species in range(1, self.n_species):
            own = linked[self.species[linked] == species]
            renamed[own] = rng.permutation(own)
        return self._replace(orthologs=renamed[self.orthologs], triplets=renamed[self.triplets])


def one_network(genes: int, edges: NDArray[np.int32], weights: NDArray[np.float64]) -> Graph:
    none = np.empty((0, 3), np.int32)
    return Graph(np.zeros(genes, np.int32), edges, weights, none[:, :2], np.empty(0), none)
