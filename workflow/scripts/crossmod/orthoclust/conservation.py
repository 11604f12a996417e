"""The test of conservation, on orthologs that the annealing did not see.

Counting the orthologs in a module is circular, since the cost put them there. But when a pair is
hidden and its genes end up with one label all the same, their networks agree. Under the null a
hidden gene's partner is any of the hidden genes of the other species.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import betainc

from crossmod.orthoclust.graph import Graph
from crossmod.orthoclust.held_out import hidden_genes, ortholog_families

Array = NDArray[np.float64]
Labels = NDArray[np.integer]

# A gene set with fewer families than this cannot pass, and so does not count as a test.
LEAST_FAMILIES = 2.5
LEAST_SHARE_OF_AGREEMENT = 0.25


class Agreement(NamedTuple):
    """A row for each ortholog pair of a graph, from the runs that hid it."""

    pairs: Labels
    observed: Array  # the share of runs in which its genes had one label
    chance: Array  # for each of its two genes, the same with a random hidden partner
    weights: Array  # a family weighs 1 between two species

    def overall(self) -> tuple[float, float, float]:
        """Give the agreement of the whole table, its chance level, and its P."""
        total = self.weights.sum()
        if not total:
            return 0.0, 0.0, 1.0
        observed, chance = self.weights @ self.observed, self.weights @ self.chance.mean(axis=1)
        return observed / total, chance / total, float(_tail(observed, chance, total))


def held_out_agreement(graph: Graph, labels: Labels, seed: int, first_run: int = 0) -> Agreement:
    """Score the `labels` of `anneal_held_out`'s runs, which are numbered from `first_run`."""
    pairs, families = graph.orthologs, ortholog_families(graph)
    between = graph.species[pairs].astype(np.int64) @ [graph.n_species, 1]
    _, species = np.unique(between, return_inverse=True)
    kinds = species.max(initial=0) + 1
    kin = families[pairs].astype(np.int64) * kinds + species[:, None]
    weights = 1 / np.bincount(kin.ravel())[kin].mean(axis=1) * 2
    hidden_in, together, chance = np.zeros(len(pairs)), np.zeros(len(pairs)), np.zeros(pairs.shape)
    for run, own in enumerate(labels, start=first_run):
        hidden = np.flatnonzero(hidden_genes(families, seed, run)[pairs].all(axis=1))
        ends = own[pairs[hidden]].astype(np.int64) * kinds + species[hidden, None]
        shares = weights[hidden] / np.bincount(species[hidden], weights[hidden])[species[hidden]]
        hidden_in[hidden] += 1
        together[hidden] += ends[:, 0] == ends[:, 1]
        for end in (0, 1):
            partners = np.bincount(ends[:, 1 - end], shares, ends.max(initial=0) + 1)
            chance[hidden, end] += partners[ends[:, end]]
    runs = np.maximum(hidden_in, 1)
    return Agreement(pairs, together / runs, chance / runs[:, None], weights)


def link_p_values(agreement: Agreement, parts: Labels, species: Labels) -> pd.DataFrame:
    """Test each two `parts` (gene sets of one species each; 0 is none) that share an ortholog.

    From either side, all of that part's pairs with the other's species are set against chance. If
    the other part is not where most of their agreement lies, only the shared pairs count as
    agreeing. Gives part_a, part_b and p_value.
    """
    ends, weights = parts[agreement.pairs], agreement.weights
    pairs = pd.DataFrame(ends, columns=["part_a", "part_b"]).assign(
        total=weights, observed=weights * agreement.observed
    )
    tails = []
    for end, (own, other) in enumerate([("part_a", "part_b"), ("part_b", "part_a")]):
        side = pairs.assign(
            towards=species[agreement.pairs[:, 1 - end]], chance=weights * agreement.chance[:, end]
        )
        sums = side.groupby([own, "towards"])[["observed", "chance", "total"]].transform("sum")
        links = side[[own, other, "towards"]].join(sums).assign(shared=side["observed"])
        links = links[(ends > 0).all(axis=1)].groupby(["part_a", "part_b"])
        links = links.first().assign(shared=links["shared"].sum())
        is_main = links["shared"] == links.groupby([own, "towards"])["shared"].transform("max")
        is_main &= links["shared"] >= LEAST_SHARE_OF_AGREEMENT * links["observed"]
        observed = links["observed"].where(is_main, links["shared"])
        tails.append(_tail(observed, links["chance"], links["total"]))
    p_values = np.minimum(2 * np.minimum(*tails), 1)
    return links.index.to_frame(index=False).assign(p_value=p_values)


def testable(agreement: Agreement, modules: Labels) -> NDArray[np.bool_]:
    """Tell which modules, from 1, touch enough families to have a chance of passing."""
    ends = modules[agreement.pairs]
    weights = np.column_stack([agreement.weights, agreement.weights * (ends[:, 0] != ends[:, 1])])
    return np.bincount(ends.ravel(), weights.ravel(), modules.max() + 1)[1:] >= LEAST_FAMILIES


def _tail(observed: Array, chance: Array, total: Array) -> Array:
    """Give the binomial upper tail, continued to fractions."""
    rate = np.clip(np.asarray(chance) / total, 1e-6, 1)
    tail = betainc(np.maximum(observed, 1e-12), np.maximum(total - observed, 0) + 1, rate)
    return np.asarray(np.maximum(tail, 1e-300))
