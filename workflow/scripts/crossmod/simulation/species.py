"""Simulated species with planted modules and orthologs."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmod.errors import InputError

MIN_GENES = 200
MIN_SAMPLES = 3
_MODULE_SIZE = 60
_ORPHAN_SHARE = 0.25
_PARALOG_SHARE = 0.15
_NO_FAMILY = -1


class SimulatedSpecies(NamedTuple):
    """Expression by species, a table of orthologs for each pair, and what was planted.

    truth: species, gene, module (0 is background) and kind (conserved, specific or background).
    """

    expression: dict[str, pd.DataFrame]
    orthologs: list[pd.DataFrame]
    truth: pd.DataFrame


def simulate_species(
    names: Sequence[str],
    *,
    genes: int = 1200,
    samples: int = 30,
    seed: int = 0,
    correlation: float = 0.7,
    background: float = 0.15,
    false_orthologs: float = 0.02,
) -> SimulatedSpecies:
    """Simulate log-scale expression of `genes` genes in each species.

    A module's gene is sqrt(rho) f + sqrt(1 - rho) e, with rho the `correlation` and a new profile
    f for each module and species, so only orthologs tell which modules correspond. A share
    `background` of the genes is noise alone. Modules have about 60 genes in a species. Half of a
    species' modules are in every species, a quarter are its own, and the others are in some
    species only (or its own too, if it is left out or there are only two).

    Orthologs are the members of a gene family: mostly one in each species, sometimes several.
    Three quarters of a conserved module's genes have a family, and no other gene has.
    `false_orthologs` adds that share of pairs of any two genes.
    """
    _check(names, genes, samples, correlation, background, false_orthologs)
    rng = np.random.default_rng(seed)
    planted = round(genes * (1 - background))
    layout = _module_layout(len(names), max(4, round(planted / _MODULE_SIZE)), rng)
    kinds = np.where(np.bincount(layout.ravel()) > 1, "conserved", "specific").astype(object)
    kinds[0] = "background"
    weights = rng.uniform(0.7, 1.3, len(kinds))

    expression, families, truth = {}, {}, []
    for name, own in zip(names, layout, strict=True):
        ends = np.rint(planted * np.cumsum(weights[own]) / weights[own].sum()).astype(int)
        modules = np.repeat([*own, 0], np.diff([0, *ends, genes]))
        shuffle = rng.permutation(genes)
        family = _families(modules, kinds, rng)[shuffle]
        modules = modules[shuffle]
        ids = pd.Index([f"{name}_{number:05d}" for number in range(1, genes + 1)], name="gene")
        columns = [f"sample_{number:02d}" for number in range(1, samples + 1)]
        expression[name] = pd.DataFrame(_values(modules, samples, correlation, rng), ids, columns)
        families[name] = pd.DataFrame({"gene": range(genes), "family": family}).query("family >= 0")
        planting = {"species": name, "gene": ids, "module": modules, "kind": kinds[modules]}
        truth.append(pd.DataFrame(planting))

    orthologs = []
    for a, b in combinations(names, 2):
        true = families[a].merge(families[b], on="family")[["gene_x", "gene_y"]].to_numpy()
        false = rng.integers(genes, size=(round(false_orthologs * len(true)), 2))
        first, second = np.divmod(np.unique(np.vstack([true, false]) @ [genes, 1]), genes)
        pairs = {a: expression[a].index[first], b: expression[b].index[second]}
        orthologs.append(pd.DataFrame(pairs))
    return SimulatedSpecies(expression, orthologs, pd.concat(truth, ignore_index=True))


def _module_layout(species: int, slots: int, rng: np.random.Generator) -> NDArray[np.int64]:
    """Give the numbers, from 1, of the `slots` modules of each species."""
    layout = np.arange(species * slots).reshape(species, slots)
    layout[:, : slots // 2] = layout[0, : slots // 2]
    if species > 2:
        for slot in range(slots // 2, slots - slots // 4):
            sharing = rng.choice(species, rng.integers(2, species), replace=False)
            layout[sharing, slot] = layout[sharing[0], slot]
    return np.unique(layout, return_inverse=True)[1] + 1


def _families(
    modules: NDArray[np.int64], kinds: NDArray[np.object_], rng: np.random.Generator
) -> NDArray[np.int64]:
    """Number the families of one species' genes, which come module by module.

    The k-th family of a module has the same number in every species.
    """
    founds_family = pd.Series(rng.random(len(modules)) >= _PARALOG_SHARE)
    rank = founds_family.groupby(modules).cumsum().to_numpy()
    share = np.where(kinds[modules] == "conserved", 1 - _ORPHAN_SHARE, 0.0)
    place = founds_family.groupby(modules).cumcount().to_numpy()
    has_family = place < share * np.bincount(modules)[modules]
    return np.where(has_family, modules * (len(modules) + 1) + rank, _NO_FAMILY)


def _values(
    modules: NDArray[np.int64], samples: int, correlation: float, rng: np.random.Generator
) -> NDArray[np.float64]:
    profiles = rng.standard_normal((modules.max() + 1, samples))
    rho = np.where(modules > 0, correlation, 0.0)[:, None]
    noise = rng.standard_normal((len(modules), samples))
    scores = np.sqrt(rho) * profiles[modules] + np.sqrt(1 - rho) * noise
    return rng.normal(8, 1.5, rho.shape) + rng.uniform(0.5, 1.2, rho.shape) * scores


def _check(
    names: Sequence[str],
    genes: int,
    samples: int,
    correlation: float,
    background: float,
    false_orthologs: float,
) -> None:
    if isinstance(names, str) or len(names) < 2 or len(set(names)) < len(names):
        raise InputError(f"Name two or more different species to simulate, not {names!r}.")
    if genes < MIN_GENES or samples < MIN_SAMPLES:
        raise InputError(
            f"Simulate at least {MIN_GENES} genes and {MIN_SAMPLES} samples, "
            f"not {genes} and {samples}."
        )
    shares = {
        "correlation": correlation,
        "background": background,
        "false_orthologs": false_orthologs,
    }
    for name, share in shares.items():
        if not 0 <= share < 1:
            raise InputError(f"{name} must be at least 0 and below 1, not {share!r}.")
