"""The top-5 network against scikit-learn's brute-force neighbours, on simulated expression."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from crossmod import coexpression_network
from crossmod.expression.correlation import unit_rows
from crossmod.simulation.species import simulate_species
from harness import Row, in_fresh_process, timed

NEIGHBORS = 5
# Genes, samples, and the repeats of ours and of the peer. The first is the size of the worm data.
SIZES = [(20_377, 33, 9, 3), (60_000, 100, 3, 1)]


def simulated(genes: int, samples: int) -> pd.DataFrame:
    return simulate_species(["a", "b"], genes=genes, samples=samples).expression["a"]


def scikit_learn(expression: pd.DataFrame) -> NDArray[np.int64]:
    """The largest |r| is the least Euclidean distance to a unit profile or to its negative."""
    # Imported here to keep it out of the process whose memory is measured.
    from sklearn.neighbors import NearestNeighbors

    profiles = unit_rows(expression)
    with threadpool_limits(1):
        search = NearestNeighbors(n_neighbors=NEIGHBORS + 1, algorithm="brute")
        search.fit(np.vstack([profiles, -profiles]))
        return search.kneighbors(profiles, return_distance=False)[:, 1:] % len(profiles)


def differing_edges(network: pd.DataFrame, ids: pd.Index, partners: NDArray[np.int64]) -> int:
    theirs = zip(ids.repeat(NEIGHBORS), ids[partners.ravel()], strict=True)
    ours = zip(network["gene_a"], network["gene_b"], strict=True)
    return len(set(map(frozenset, theirs)) ^ set(map(frozenset, ours)))


def build_once(genes: int, samples: int) -> int:
    return len(coexpression_network(simulated(genes, samples), NEIGHBORS, mode="paper"))


def run() -> Iterator[Row]:
    for genes, samples, repeats, peer_repeats in SIZES:
        task = f"top-{NEIGHBORS} network, {genes:,} x {samples} (simulated)"
        expression = simulated(genes, samples)
        build = partial(coexpression_network, expression, NEIGHBORS, mode="paper")
        one, two = (timed(partial(build, threads=threads), repeats) for threads in (1, 2))
        peer = timed(partial(scikit_learn, expression), peer_repeats)
        differing = differing_edges(one.result, expression.index, peer.result)
        note = f"{differing} of {len(one.result):,} edges differ"
        yield Row(f"{task}, one thread", "s", one.wall, "scikit-learn", peer.wall, note)
        note = f"{two.wall:.3g} s, with {two.cpu / one.cpu:.2f} times the CPU time of one thread"
        yield Row(f"{task}, speed-up on 2 threads", "times", one.wall / two.wall, note=note)
        refined = timed(partial(coexpression_network, expression, threads=1), peer_repeats)
        yield Row(f"{task}, mode refined", "s", refined.wall, "scikit-learn", peer.wall)
        peak = in_fresh_process(build_once, genes, samples)[1]
        yield Row(f"{task}, peak memory", "MB", peak, note="with Python and the simulation")
