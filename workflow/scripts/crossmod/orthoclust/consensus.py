"""Modules that many annealing runs agree on, without a genes-by-genes matrix.

Two genes whose labels differ in at most d runs agree wholly on one of any d + 1 disjoint blocks
of runs. So only genes that fall into one bucket for some block need to be compared.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from crossmod.compiled import njit
from crossmod.errors import InputError


def consensus(
    labels: ArrayLike, *, threshold: float, min_size: int
) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """Give each gene's module and confidence, from `labels` of runs by genes (Yan et al. 2014).

    Genes are joined when they share a label in more than `threshold` of the runs, or in all of
    them. Modules are the connected components of at least `min_size` genes, numbered from 1 by
    falling size and then by first gene. Genes in no module have module 0.
    """
    labels = _compact(labels)
    runs = len(labels)
    # The nudge keeps a product such as 0.58 * 50 from falling just short of 29.
    tolerance = max(0, runs - int(threshold * runs + 1e-9) - 1)
    modules = number_by_size(_components(labels, tolerance) + 1, min_size)
    return modules, confidence_in(modules, labels)


def number_by_size(groups: NDArray[np.integer], min_size: int) -> NDArray[np.int64]:
    """Number the groups from 1 by falling size, then by first gene. Small ones and 0 become 0."""
    names, first, position, sizes = np.unique(
        groups, return_index=True, return_inverse=True, return_counts=True
    )
    kept = np.flatnonzero((sizes >= min_size) & (names > 0))
    numbers = np.zeros(len(names), np.int64)
    numbers[kept[np.lexsort((first[kept], -sizes[kept]))]] = np.arange(1, len(kept) + 1)
    return numbers[position]


def confidence_in(modules: NDArray[np.int64], labels: ArrayLike) -> NDArray[np.float64]:
    """Give each gene's mean co-appearance with the rest of its module, and 0 in module 0."""
    labels, sizes = _compact(labels), np.bincount(modules)
    shared = _count_companions(labels, np.argsort(modules, kind="stable"), np.cumsum(sizes))
    pairs = len(labels) * (sizes[modules] - 1)
    confidence = np.divide(shared, pairs, out=np.ones(len(modules)), where=pairs > 0)
    return np.where(modules > 0, confidence, 0.0)


def _compact(labels: ArrayLike) -> NDArray[np.int32]:
    """Give labels that can index an array with an entry per gene."""
    labels = np.asarray(labels)
    if labels.ndim != 2 or labels.size == 0 or labels.dtype.kind not in "iu":
        raise InputError("labels must be whole numbers, runs by genes, with at least one of each.")
    if labels.min() < 0 or labels.max() >= labels.shape[1]:
        labels = np.array([np.unique(run, return_inverse=True)[1] for run in labels])
    return np.ascontiguousarray(labels, dtype=np.int32)


def _components(labels: NDArray[np.int32], tolerance: int) -> NDArray[np.int64]:
    """Join genes that differ in at most `tolerance` runs; give each component's first gene."""
    runs, genes = labels.shape
    # This copy is the largest array here, and labels nearly always fit in two bytes.
    vectors = labels.T.astype(np.uint16 if labels.max() < 2**16 else np.uint32, order="C")
    parents = np.arange(genes)
    # A collision of hashes costs a comparison and changes no result.
    salts = np.random.default_rng(0).integers(0, 2**62, (runs,))

    def join(candidates: NDArray[np.int64], block: range, allowed: int) -> None:
        hashes = np.zeros(len(candidates), np.int64)
        for run in block:
            hashes += labels[run, candidates] * salts[run]
        order = np.argsort(hashes)
        starts = np.flatnonzero(np.r_[True, np.diff(hashes[order]) != 0, True])
        _join_within_buckets(vectors, candidates[order], starts, allowed, parents)

    join(np.arange(genes), range(runs), 0)
    if tolerance:
        distinct = np.flatnonzero(parents == np.arange(genes))
        for offset in range(tolerance + 1):
            join(distinct, range(offset, runs, tolerance + 1), tolerance)
    while not np.array_equal(grandparents := parents[parents], parents):
        parents = grandparents
    return parents


@njit(cache=True, nogil=True)
def _join_within_buckets(
    vectors: NDArray[np.unsignedinteger],
    genes: NDArray[np.int64],
    starts: NDArray[np.int64],
    tolerance: int,
    parents: NDArray[np.int64],
) -> None:
    """Unite the close pairs of each bucket, genes[starts[b]:starts[b + 1]], in `parents`."""
    runs = vectors.shape[1]
    # A bit per run in which a gene strays from its bucket's first. Where only one of two genes
    # strays they differ, which rules most pairs out in a few instructions.
    strays = np.zeros((len(genes), (runs + 63) // 64), np.uint64)
    # Positions after skip[j], up to j, are known to be in one component.
    skip = np.empty(len(genes), np.int64)
    for bucket in range(len(starts) - 1):
        start = starts[bucket]
        for i in range(start, starts[bucket + 1]):
            for run in range(runs):
                strayed = vectors[genes[i], run] != vectors[genes[start], run]
                strays[i, run >> 6] |= np.uint64(strayed) << np.uint64(run & 63)
            root = _root(parents, genes[i])
            skip[i] = j = i - 1
            while j >= start:
                other = _root(parents, genes[j])
                if other != root:
                    differences = 0
                    for word in range(strays.shape[1]):
                        differences += _count_bits(strays[i, word] ^ strays[j, word])
                    if differences <= tolerance:
                        differences = 0
                        for run in range(runs):
                            differences += vectors[genes[i], run] != vectors[genes[j], run]
                    if differences > tolerance:
                        j -= 1
                        continue
                    parents[max(root, other)] = min(root, other)
                    root = min(root, other)
                while skip[j] >= start and _root(parents, genes[skip[j]]) == root:
                    skip[j] = skip[skip[j]]
                j = skip[j]


@njit(cache=True, nogil=True)
def _root(parents: NDArray[np.int64], gene: int) -> int:
    while parents[gene] != gene:
        parents[gene] = parents[parents[gene]]
        gene = parents[gene]
    return gene


@njit(cache=True, nogil=True)
def _count_bits(word: np.uint64) -> int:
    """LLVM turns this loop into one instruction."""
    count = 0
    while word:
        word &= word - np.uint64(1)
        count += 1
    return count


@njit(cache=True, nogil=True)
def _count_companions(
    labels: NDArray[np.int32], members: NDArray[np.int64], ends: NDArray[np.int64]
) -> NDArray[np.int64]:
    """Count, over all runs, the other genes of a gene's module that carry its label."""
    companions = np.zeros(labels.shape[1], np.int64)
    carriers = np.zeros(labels.shape[1], np.int64)
    for run in range(len(labels)):
        for module in range(1, len(ends)):
            genes = members[ends[module - 1] : ends[module]]
            for gene in genes:
                carriers[labels[run, gene]] += 1
            for gene in genes:
                companions[gene] += carriers[labels[run, gene]] - 1
            for gene in genes:
                carriers[labels[run, gene]] = 0
    return companions
