"""Measures of modules that the calibration and the comparison of methods share."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.stats import hmean

from crossmod.model import SHARED
from crossmod.sets.enrichment import overlap_tests
from crossmod.sets.gene_sets import GeneSets as Collection

GeneSets = Sequence[set[str]]


def gene_sets(modules: pd.DataFrame, least: int = 1) -> list[set[str]]:
    """Give the genes of each module from 1, from rows of module and gene."""
    sets = (set(genes) for _, genes in modules[modules["module"] > 0].groupby("module")["gene"])
    return [own for own in sets if len(own) >= least]


def jaccard(first: GeneSets, second: GeneSets) -> np.ndarray:
    genes = pd.Index(sorted(set().union(*first, *second)))

    def marks(sets: GeneSets) -> sparse.csr_array:
        columns = genes.get_indexer([gene for own in sets for gene in own])
        starts = np.cumsum([0, *map(len, sets)])
        return sparse.csr_array((np.ones(len(columns)), columns, starts), (len(sets), len(genes)))

    a, b = marks(first), marks(second)
    shared = (a @ b.T).toarray()
    return shared / (a.sum(axis=1)[:, None] + b.sum(axis=1) - shared)


def share_recurring(first: GeneSets, second: GeneSets) -> float:
    """Give the share of `first` that comes back in `second` at a Jaccard index of 0.5."""
    return float((jaccard(first, second).max(axis=1) >= 0.5).mean()) if first and second else 0.0


def regulon_score(modules: pd.DataFrame, regulons: pd.DataFrame, genes: pd.Index) -> float:
    """Give the harmonic mean of recovery and relevance (Saelens et al. 2018, Nat Commun 9:1090)."""
    measured = regulons[regulons["gene_id"].isin(genes)].groupby("regulator")["gene_id"]
    known, found = [set(own) for _, own in measured if 5 <= len(own) <= 200], gene_sets(modules)
    if not found:
        return 0.0
    likeness = jaccard(known, found)
    return float(hmean([likeness.max(axis=1).mean(), likeness.max(axis=0).mean()]))


def coherence(modules: pd.DataFrame, collections: Sequence[Collection]) -> float:
    """Give the median of a module's best -log10 P less that of as many random genes."""
    numbers = modules["module"].unique()
    best = np.zeros((2, len(numbers)))
    for sets in collections:
        members = sets.members(modules.assign(genome=SHARED))
        for row, own in enumerate(
            [members, members[:, np.random.default_rng(0).permutation(members.shape[1])]]
        ):
            p_values = overlap_tests(own, sets.sets)[0].groupby("module")["p_value"].min()
            best[row] = np.maximum(best[row], -np.log10(p_values.reindex(numbers, fill_value=1)))
    return float(np.median(best[0] - best[1])) if len(numbers) else 0.0


def hidden_agreement(
    modules: Mapping[str, pd.DataFrame], seen: pd.DataFrame, hidden: pd.DataFrame
) -> float:
    """Give the share of hidden pairs in modules that the seen pairs match, less that by chance."""
    first, second = (
        own.rename(columns={"module": f"module {name}", "gene": name})
        for name, own in modules.items()
    )
    keys = [f"module {name}" for name in modules]
    counts = seen.merge(first).merge(second).value_counts(keys).reset_index()
    matched = counts.drop_duplicates(keys[0])[keys]

    def share(pairs: pd.DataFrame) -> float:
        return pairs.reset_index().merge(first).merge(second).merge(matched)[
            "index"
        ].nunique() / len(pairs)

    name = hidden.columns[1]
    return share(hidden) - share(
        hidden.assign(**{name: np.random.default_rng(0).permutation(hidden[name].tolist())})
    )


def mean_f1(truth: pd.DataFrame, modules: pd.DataFrame) -> float:
    """Score each planted module's (gene, condition) pairs against the module that fits best."""
    pairs = modules.assign(condition=modules["conditions"].str.split(",")).explode("condition")
    found = [set(own["gene"] + own["condition"]) for _, own in pairs.groupby("module")]
    planted = [set(own["gene"] + own["condition"]) for _, own in truth.groupby("module")]
    scores = [[2 * len(a & b) / (len(a) + len(b)) for b in found] for a in planted]
    return float(np.mean([max(own, default=0) for own in scores]))
