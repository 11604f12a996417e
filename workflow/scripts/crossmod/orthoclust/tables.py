"""From annealing runs to modules, and to the tables that users read."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmod.defaults import SUMMARY_COLUMNS
from crossmod.errors import InputError
from crossmod.orthoclust.completion import LEAST_LEAKY_PART, complete_without_giants
from crossmod.orthoclust.consensus import confidence_in, consensus
from crossmod.orthoclust.conservation import Agreement, held_out_agreement
from crossmod.orthoclust.graph import Graph
from crossmod.orthoclust.kinds import LEVEL, Tested, join_conserved_parts, judge_as_given
from crossmod.orthoclust.runs import Runs
from crossmod.orthoclust.settings import Settings
from crossmod.orthoclust.splitting import split_at_seams, split_giants

# In `paper` mode a species shares a module if it gives it this many genes, and one in so many.
CONSERVED_GENES, CONSERVED_ONE_IN = 5, 10


@dataclass(frozen=True, eq=False)
class SpeciesModules:
    """The result of OrthoClust.

    Attributes:
        modules: Every gene once: species, gene, module (0 is none), confidence.
        summary: module, size, a count of genes for each species, kind (conserved or specific),
            the species that it is shared_by, and the p_value and q_value of its conservation.
        orthologs: Each ortholog pair: its species, genes and modules, and its conservation.
        signal: One row for the ortholog table as a whole: kappa, the agreement of hidden pairs,
            its chance level, its p_value, and whether it is informative.
        runs: run, seed, cost, modules (the number of labels in use).
        labels: Runs by genes, in the row order of `modules`.
    """

    modules: pd.DataFrame
    summary: pd.DataFrame
    orthologs: pd.DataFrame
    signal: pd.DataFrame
    runs: pd.DataFrame
    labels: NDArray[np.int32]


def summarise(
    genes: pd.DataFrame,
    graph: Graph,
    runs: Runs,
    held_out: NDArray[np.int32],
    settings: Settings,
    threads: int = 1,
) -> SpeciesModules:
    """Take the consensus of `runs` over `genes` (species, gene), and test it by `held_out`."""
    agreement = held_out_agreement(graph, held_out, settings.seed)
    tested, confidence = _find_modules(graph, runs, agreement, settings, threads)
    modules = genes[["species", "gene"]].assign(module=tested.modules, confidence=confidence)
    modules = modules.reset_index(drop=True)
    run_table = pd.DataFrame(
        {
            "run": np.arange(len(runs.labels)),
            "seed": runs.seeds,
            "cost": runs.costs,
            "modules": [len(pd.unique(run)) for run in runs.labels],
        }
    )
    return SpeciesModules(
        modules,
        module_summary(modules, tested, by_test=settings.mode == "refined"),
        ortholog_table(modules, agreement),
        signal_table(agreement, settings),
        run_table,
        runs.labels,
    )


def _find_modules(
    graph: Graph, runs: Runs, agreement: Agreement, settings: Settings, threads: int
) -> tuple[Tested, NDArray[np.float64]]:
    anneal = partial(settings.anneal, runs=range(len(runs.labels)), threads=threads)
    agree = partial(consensus, threshold=settings.threshold, min_size=settings.min_size)
    seams = partial(split_at_seams, cohesion=settings.cohesion, signed=settings.signed)
    modules, _ = agree(runs.labels)
    if settings.mode == "paper":
        modules = seams(modules, graph, min_size=settings.min_size)
    found = modules, confidence_in(modules, runs.labels)
    modules, confidence = split_giants(
        found, graph, lambda giant: agree(anneal(giant).labels), settings.max_size
    )
    if settings.mode == "paper":
        return judge_as_given(modules, graph.species, agreement), confidence
    modules, parts = complete_without_giants(modules, graph, runs.labels, signed=settings.signed)
    uncoupled = graph.with_orthologs_of(np.zeros(len(parts), bool))
    parts = seams(parts, uncoupled, min_size=LEAST_LEAKY_PART)
    tested = join_conserved_parts(modules, parts, graph.species, agreement, settings.min_size)
    return tested, confidence_in(tested.modules, runs.labels)


def check_species_names(names: Iterable[str]) -> None:
    """Refuse names that would collide with the summary's other columns."""
    for name in names:
        if name in SUMMARY_COLUMNS:
            raise InputError(f"{name!r} is a column of the module summary. Rename that species.")


def module_summary(modules: pd.DataFrame, tested: Tested, *, by_test: bool) -> pd.DataFrame:
    """Unless the kind is `by_test`, it goes by the counts of genes, as the paper's does."""
    species, names = pd.factorize(modules["species"])
    counts = np.zeros((len(tested.p_values) + 1, len(names)), np.int64)
    np.add.at(counts, (modules["module"].to_numpy(), species), 1)
    counts = counts[1:]
    sizes = counts.sum(axis=1)
    if by_test:
        shares = (counts > 0) & (tested.q_values <= LEVEL)[:, None]
    else:
        one_in = max(CONSERVED_ONE_IN, len(names))
        shares = (counts >= CONSERVED_GENES) & (counts * one_in >= sizes[:, None])
    is_conserved = shares.sum(axis=1) >= 2
    return pd.DataFrame(
        {
            "module": np.arange(1, len(counts) + 1),
            "size": sizes,
            **dict(zip(names, counts.T, strict=True)),
            "kind": np.where(is_conserved, "conserved", "specific"),
            "shared_by": [",".join(map(str, names[own])) for own in shares & is_conserved[:, None]],
            "p_value": tested.p_values,
            "q_value": tested.q_values,
        }
    )


def ortholog_table(modules: pd.DataFrame, agreement: Agreement) -> pd.DataFrame:
    ends = [
        modules.iloc[genes][["species", "gene", "module"]].add_suffix(suffix).reset_index(drop=True)
        for genes, suffix in zip(agreement.pairs.T, ("_a", "_b"), strict=True)
    ]
    return pd.concat(ends, axis=1).assign(conservation=agreement.observed)


def signal_table(agreement: Agreement, settings: Settings) -> pd.DataFrame:
    observed, chance, p_value = agreement.overall()
    row = {"kappa": settings.kappa, "pairs": len(agreement.pairs), "agreement": observed}
    return pd.DataFrame(
        [row | {"chance": chance, "p_value": p_value, "informative": p_value <= LEVEL}]
    )
