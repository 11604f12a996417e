"""OrthoClust in one call: networks and orthologs in, consensus modules out."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
import pandas as pd

from crossmod.errors import InputError
from crossmod.orthoclust.consensus import MIN_SIZE, THRESHOLD, check_consensus_settings
from crossmod.orthoclust.cost import Cost
from crossmod.orthoclust.multilayer import build_multilayer
from crossmod.orthoclust.network import thread_count
from crossmod.orthoclust.runs import Optimizer, anneal
from crossmod.orthoclust.seams import COHESION
from crossmod.orthoclust.splitting import Splitting, check_splitting
from crossmod.orthoclust.tables import SpeciesModules, check_species_names, summarise

_DEFAULT = Optimizer()


def cluster_species(
    networks: Mapping[str, pd.DataFrame],
    orthologs: Sequence[pd.DataFrame] | pd.DataFrame,
    *,
    kappa: float = 3,
    runs: int = 256,
    seed: int = 0,
    optimizer: str = "multilevel",
    signed: bool = True,
    resolution: float = 1.0,
    triplets: bool = True,
    threshold: float = THRESHOLD,
    min_size: int = MIN_SIZE,
    cohesion: float = COHESION,
    max_size: int | None = None,
    effort: int = _DEFAULT.effort,
    sweeps: int = _DEFAULT.sweeps,
    threads: int | None = None,
) -> SpeciesModules:
    """Find modules across species (Yan et al. 2014, Genome Biology 15:R100).

    Args:
        networks: By species, a table of gene_a, gene_b and, optionally, a signed weight.
        orthologs: One or more tables of gene ids whose columns are species.
        kappa: The reward for keeping a one-to-one pair of orthologs in one module.
        runs: How many independent annealing runs make the consensus.
        seed: Fixes the result, whatever the number of threads.
        optimizer: "multilevel", or the paper's "heat_bath".
        signed: Whether negative edges push genes apart; if not, signs are ignored.
        resolution: Higher values give smaller modules.
        triplets: With three species, whether one-to-one-to-one orthologs earn a further kappa.
        threshold: Genes are joined when they share a label in more than this share of the runs.
        min_size: Smaller modules are dropped.
        cohesion: A module is split where its parts share less than this share of the links that
            chance would give them. The paper has no such step: 0.
        max_size: Larger modules are clustered again on their own, for as long as they divide.
        effort: Cycles of the multilevel optimiser.
        sweeps: Sweeps of the heat bath at each temperature.
        threads: How many runs go at once; by default, one for each core.
    """
    if isinstance(orthologs, pd.DataFrame):
        orthologs = [orthologs]
    if not (isinstance(networks, Mapping) and _are_frames(list(networks.values()))):
        raise InputError("networks must be a dict of data frames of edges, by species name.")
    if not _are_frames(orthologs):
        raise InputError("orthologs must be a list of data frames whose columns are species names.")
    if not isinstance(runs, int | np.integer) or runs < 1:
        raise InputError(f"runs must be a whole number from 1, not {runs!r}.")
    for name, value in {"kappa": kappa, "resolution": resolution}.items():
        if not isinstance(value, int | float | np.number):
            raise InputError(f"{name} must be a number, not {value!r}.")
    # Checked now, so that a slip does not surface only after the annealing.
    check_consensus_settings(threshold, min_size)
    check_splitting(max_size, cohesion)
    check_species_names(networks)

    genes, graph = build_multilayer(networks, orthologs)
    search = partial(
        anneal,
        cost=Cost(kappa=kappa, signed=signed, resolution=resolution, triplets=triplets),
        optimizer=Optimizer(name=optimizer, effort=effort, sweeps=sweeps),
        seed=seed,
        runs=range(runs),
        threads=thread_count(threads),
    )
    labels, costs, seeds, _ = search(graph)
    splitting = Splitting(graph, search, cohesion, max_size, signed)
    return summarise(
        genes, labels, costs, seeds, threshold=threshold, min_size=min_size, splitting=splitting
    )


def _are_frames(tables: object) -> bool:
    return isinstance(tables, Sequence) and all(isinstance(each, pd.DataFrame) for each in tables)
