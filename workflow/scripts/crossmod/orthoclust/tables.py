"""From annealing runs to the tables that users read."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from crossmod.errors import InputError
from crossmod.orthoclust.consensus import MIN_SIZE, THRESHOLD, confidence_in, consensus
from crossmod.orthoclust.splitting import Splitting, split_at_seams, split_giants

CONSERVED_GENES = 5
CONSERVED_ONE_IN = 10


@dataclass(frozen=True, eq=False)
class SpeciesModules:
    """The result of OrthoClust.

    modules: every gene once: species, gene, module (0 is none), confidence.
    summary: module, size, a count of genes for each species, kind (conserved or specific).
    runs: run, seed, cost, modules (the number of labels in use).
    labels: runs by genes, in the row order of `modules`.
    """

    modules: pd.DataFrame
    summary: pd.DataFrame
    runs: pd.DataFrame
    labels: NDArray[np.int32]


def summarise(
    genes: pd.DataFrame,
    labels: ArrayLike,
    costs: ArrayLike,
    seeds: ArrayLike,
    *,
    threshold: float = THRESHOLD,
    min_size: int = MIN_SIZE,
    splitting: Splitting | None = None,
) -> SpeciesModules:
    """Take the consensus of `labels`, runs by `genes` (species, gene), and tabulate it.

    A module is conserved when two or more species each give it at least 5 genes and a tenth of
    its size. Beyond ten species an equal share is enough. `splitting` changes the modules and
    their summary; the runs and labels stay those of the whole graph.
    """
    labels = np.asarray(labels)
    if labels.shape != (np.size(costs), len(genes)) or np.size(seeds) != np.size(costs):
        raise InputError(
            f"Labels of shape {labels.shape} do not fit {np.size(costs)} costs, {np.size(seeds)} "
            f"seeds and {len(genes)} genes. Give runs that were made on these genes."
        )
    agree = partial(consensus, threshold=threshold, min_size=min_size)
    module, confidence = agree(labels)
    if splitting:
        module = split_at_seams(
            module,
            splitting.graph,
            cohesion=splitting.cohesion,
            signed=splitting.signed,
            min_size=min_size,
        )
        found = module, confidence_in(module, labels)
        module, confidence = split_giants(found, splitting, agree)
    modules = genes[["species", "gene"]].assign(module=module, confidence=confidence)
    runs = pd.DataFrame(
        {
            "run": np.arange(len(labels)),
            "seed": np.asarray(seeds),
            "cost": np.asarray(costs),
            "modules": [len(pd.unique(run)) for run in labels],
        }
    )
    return SpeciesModules(modules.reset_index(drop=True), _summary(modules), runs, labels)


def check_species_names(names: Iterable[str]) -> None:
    """Refuse names that would collide with the summary's other columns."""
    for name in names:
        if name in ("module", "size", "kind"):
            raise InputError(f"{name!r} is a column of the module summary. Rename that species.")


def _summary(modules: pd.DataFrame) -> pd.DataFrame:
    species, names = pd.factorize(modules["species"])
    check_species_names(names)
    counts = np.zeros((modules["module"].max() + 1, len(names)), np.int64)
    np.add.at(counts, (modules["module"].to_numpy(), species), 1)
    counts = counts[1:]
    sizes = counts.sum(axis=1)
    one_in = max(CONSERVED_ONE_IN, len(names))
    contributes = (counts >= CONSERVED_GENES) & (counts * one_in >= sizes[:, None])
    return pd.DataFrame(
        {
            "module": np.arange(1, len(counts) + 1),
            "size": sizes,
            **dict(zip(names, counts.T, strict=True)),
            "kind": np.where(contributes.sum(axis=1) >= 2, "conserved", "specific"),
        }
    )
