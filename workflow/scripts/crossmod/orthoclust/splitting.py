"""Consensus modules, clustered again on their own: at their seams, and where they are giants.

Modularity cannot resolve modules that are small beside the whole network. A subgraph has its own
degrees and total weight, so it shows finer structure. Yan et al. (2014) suggest this for giants.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from crossmod.orthoclust.graph import Graph
from crossmod.orthoclust.seams import attracting_links, parts_between_seams

Indices = NDArray[np.int64]
# Each gene's module (0 is none) and confidence.
Assignment = tuple[Indices, NDArray[np.float64]]


def split_at_seams(
    modules: Indices, graph: Graph, *, cohesion: float, signed: bool, min_size: int
) -> Indices:
    """Replace each module by the parts between its seams."""
    if not cohesion:
        return modules
    links = attracting_links(graph, signed=signed)
    parts = partial(parts_between_seams, links=links, cohesion=cohesion, min_size=min_size)
    return _split_recursively(modules, parts, above=2 * min_size - 1)


def split_giants(
    found: Assignment,
    graph: Graph,
    agreed_on: Callable[[Graph], Assignment],
    max_size: int | None,
) -> Assignment:
    """Replace each giant by the modules that its own runs `agreed_on`, with their confidence."""
    if not max_size:
        return found
    confidence = found[1].copy()

    def parts_of(genes: Indices) -> Indices:
        parts, own_confidence = agreed_on(graph.of_genes(genes))
        if parts.max() >= 2:
            confidence[genes] = own_confidence
        return parts

    return _split_recursively(found[0], parts_of, above=max_size), confidence


def _split_recursively(
    modules: Indices, parts_of: Callable[[Indices], Indices], *, above: int
) -> Indices:
    """Split modules of more than `above` genes, and their parts, and number them by size.

    A module stays whole if it yields fewer than two parts. Otherwise genes in no part go to 0.
    """
    pending, finished = _members(modules), []
    while pending:
        genes = pending.pop()
        if len(genes) > above and (parts := parts_of(genes)).max() >= 2:
            pending += [genes[part] for part in _members(parts)]
        else:
            finished.append(genes)

    numbered = np.zeros_like(modules)
    for number, genes in enumerate(sorted(finished, key=lambda own: (-len(own), own[0])), 1):
        numbered[genes] = number
    return numbered


def _members(modules: Indices) -> list[Indices]:
    """List the genes of each module from 1, in rising order."""
    return np.split(np.argsort(modules, kind="stable"), np.cumsum(np.bincount(modules))[:-1])[1:]
