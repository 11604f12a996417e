"""Each method of the comparison, from a cohort to its modules at each of its settings."""

import warnings

import igraph
import leidenalg
import numpy as np
import pandas as pd
from sklearn.decomposition import FastICA

import crossmod
from crossmod.baselines.wgcna import consensus_modules
from crossmod.coexpression.neighbors import top_neighbors
from crossmod.expression.correlation import unit_rows
from real_data import Cohort

Found = dict[str, pd.DataFrame]
LEAST_GENES, NEIGHBORS = 5, 15


def _from_labels(labels: np.ndarray, genes: pd.Index) -> pd.DataFrame:
    return _large_enough(pd.DataFrame({"module": labels, "gene": genes}))


def _large_enough(modules: pd.DataFrame) -> pd.DataFrame:
    sizes = modules.groupby("module")["gene"].transform("size")
    return modules.loc[(modules["module"] > 0) & (sizes >= LEAST_GENES), ["module", "gene"]]


def _pooled(cohort: Cohort) -> np.ndarray:
    return np.hstack([own.sub(own.mean(axis=1), axis=0) for own in cohort.adjusted().values()])


def c3d(cohort: Cohort) -> Found:
    return {
        "defaults": _large_enough(
            crossmod.cluster_conditions(cohort.conditions(), samples=cohort.samples).modules
        )
    }


def orthoclust(
    species: dict[str, pd.DataFrame], orthologs: pd.DataFrame, **settings: float
) -> Found:
    """Give each species' part of the modules."""
    networks = {name: crossmod.coexpression_network(own) for name, own in species.items()}
    modules = crossmod.cluster_species(networks, orthologs, **settings).modules
    return {str(name): _large_enough(own) for name, own in modules.groupby("species")}


def wgcna(cohort: Cohort) -> Found:
    """Our implementation, which the tests hold to R's modules."""
    matrices = [own.to_numpy() for own in cohort.adjusted().values()]
    # Overlaps shrink as the power grows, until no branch reaches below the usual cut.
    labels = {
        "power 6": consensus_modules(matrices, power=6),
        "power 12": consensus_modules(matrices, power=12, cut_height=None),
    }
    return {setting: _from_labels(own, cohort.expression.index) for setting, own in labels.items()}


def ica(cohort: Cohort) -> Found:
    """Each tail of each component is a module."""
    values, found = _pooled(cohort), {}
    for components in (50, 100):
        with warnings.catch_warnings(action="ignore"):  # of slow convergence
            sources = FastICA(
                min(components, np.linalg.matrix_rank(values) - 1), random_state=0
            ).fit_transform(values)
        tails = np.hstack([sources, -sources]) / sources.std()
        for cut in (3, 4, 5):
            genes, modules = np.nonzero(tails > cut)
            found[f"{components} components, {cut} SD"] = _from_labels(
                modules + 1, cohort.expression.index[genes]
            )
    return found


def leiden(cohort: Cohort) -> Found:
    partners = top_neighbors(unit_rows(_pooled(cohort)), NEIGHBORS, threads=2).partners
    edges = np.column_stack([np.repeat(np.arange(len(partners)), NEIGHBORS), partners.ravel()])
    graph = igraph.Graph(len(partners), edges.tolist()).simplify()
    labels = leidenalg.find_partition(graph, leidenalg.ModularityVertexPartition, seed=0).membership
    return {f"{NEIGHBORS} neighbours": _from_labels(np.add(labels, 1), cohort.expression.index)}


OF_ONE_SPECIES = {"C3D": c3d, "WGCNA": wgcna, "FastICA": ica, "Leiden": leiden}
