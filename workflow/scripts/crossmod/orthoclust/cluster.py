"""OrthoClust in one call: networks and orthologs in, consensus modules out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

import pandas as pd

from crossmod.coexpression.parallel import thread_count
from crossmod.defaults import HELD_OUT_RUNS, KAPPAS
from crossmod.errors import InputError
from crossmod.orthoclust.coupling import score_kappas
from crossmod.orthoclust.graph import Graph
from crossmod.orthoclust.multilayer import build_multilayer
from crossmod.orthoclust.settings import Settings
from crossmod.orthoclust.tables import SpeciesModules, check_species_names, summarise


def cluster_species(
    networks: Mapping[str, pd.DataFrame],
    orthologs: Sequence[pd.DataFrame] | pd.DataFrame,
    *,
    mode: str = "refined",
    kappa: float | Literal["auto"] = Settings.kappa,
    runs: int | None = None,
    seed: int = 0,
    optimizer: str = Settings.optimizer,
    signed: bool = True,
    resolution: float = 1.0,
    triplets: bool = True,
    threshold: float | None = None,
    min_size: int | None = None,
    cohesion: float | None = None,
    max_size: int | None = None,
    effort: int | None = None,
    sweeps: int = Settings.sweeps,
    threads: int | None = None,
) -> SpeciesModules:
    """Find modules across species (Yan et al. 2014, Genome Biology 15:R100).

    Args:
        networks: By species, a table of gene_a, gene_b and, optionally, a signed weight.
        orthologs: One or more tables of gene ids whose columns are species.
        mode: `refined` keeps species in one module only where hidden orthologs bear that out.
            `paper` is as published. The settings that default to None follow the mode.
        kappa: The reward for keeping a one-to-one pair of orthologs in one module. "auto" takes
            the weakest that predicts hidden orthologs about as well as any.
        runs: How many independent annealing runs make the consensus.
        seed: Fixes the result, whatever the number of threads.
        optimizer: "multilevel", or the paper's "heat_bath".
        signed: Whether negative edges push genes apart; if not, signs are ignored.
        resolution: Higher values give smaller modules.
        triplets: With three species, whether one-to-one-to-one orthologs earn a further kappa.
        threshold: Genes are joined when they share a label in more than this share of the runs.
        min_size: Smaller modules are dropped.
        cohesion: A module is split where its parts share less than this share of the links that
            chance would give them.
        max_size: Larger modules are clustered again on their own, for as long as they divide.
        effort: Cycles of the multilevel optimiser.
        sweeps: Sweeps of the heat bath at each temperature.
        threads: How many runs go at once; by default, one for each core.

    Returns:
        The tables `modules`, `summary`, `orthologs`, `signal` and `runs`.

    Raises:
        InputError: For a setting out of range, or orthologs that match no genes of the networks.

    Example:
        >>> from crossmod import coexpression_network
        >>> from crossmod.simulation.species import simulate_species
        >>> data = simulate_species(["a", "b"], genes=300)
        >>> networks = {name: coexpression_network(own) for name, own in data.expression.items()}
        >>> cluster_species(networks, data.orthologs).summary["kind"].value_counts().to_dict()
        {'specific': 4, 'conserved': 2}
    """
    settings, threads = Settings.of(locals()), thread_count(threads)
    if isinstance(orthologs, pd.DataFrame):
        orthologs = [orthologs]
    if not (isinstance(networks, Mapping) and _are_frames(list(networks.values()))):
        raise InputError("networks must be a dict of data frames of edges, by species name.")
    if not _are_frames(orthologs):
        raise InputError("orthologs must be a list of data frames whose columns are species names.")
    check_species_names(networks)

    genes, graph = build_multilayer(networks, orthologs)
    if kappa == "auto":
        settings = replace(settings, kappa=_best_kappa(graph, settings, threads))
    found = settings.anneal(graph, range(settings.runs), threads=threads)
    held_out = settings.anneal(graph, range(HELD_OUT_RUNS), threads=threads, held_out=True)
    return summarise(genes, graph, found, held_out.labels, settings, threads)


def _best_kappa(graph: Graph, settings: Settings, threads: int) -> float:
    held_out = (
        replace(settings, kappa=kappa)
        .anneal(graph, range(HELD_OUT_RUNS), threads=threads, held_out=True)
        .labels
        for kappa in KAPPAS
    )
    return score_kappas(graph, KAPPAS, held_out, settings.seed).query("chosen")["kappa"].iloc[0]


def _are_frames(tables: object) -> bool:
    return isinstance(tables, Sequence) and all(isinstance(each, pd.DataFrame) for each in tables)
