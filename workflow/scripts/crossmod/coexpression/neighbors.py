"""Each gene's most strongly correlated genes, exactly, without a genes-by-genes matrix.

Correlations are computed in float32, one cache-sized tile of the upper triangle at a time. They
only serve as a filter: a pair that could be among either gene's best, allowing for the worst
rounding error, is scored again in float64.

A candidate is one int64 key: |r| in steps of 2^-38, then the gene's row counted downwards, then
the sign of r. The larger key is the better neighbour, so ties go to the earlier row whatever the
order in which tiles and threads meet them.
"""

from concurrent.futures import ThreadPoolExecutor
from itertools import combinations_with_replacement
from threading import RLock
from typing import NamedTuple

import numpy as np
import scipy.linalg  # noqa: F401  (numba's BLAS must be loaded before its threads can be limited)
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from crossmod.compiled import njit

_STEPS = 2.0**38
_GRAIN = 0.25 / _STEPS  # profiles that round to the same multiples of this are copies
_ROW_BITS = 23
_LAST_ROW = 2**_ROW_BITS - 1
_EMPTY = -1
_TILE = 128
_BLOCKS_PER_THREAD = 8
# Finding the loaded libraries takes milliseconds, which no second thread could share.
_BLAS = ThreadpoolController().select(user_api="blas")

MAX_GENES = 2**_ROW_BITS


class Neighbors(NamedTuple):
    """Genes by rank."""

    partners: NDArray[np.int64]
    correlations: NDArray[np.float64]


def top_neighbors(profiles: NDArray, count: int, *, threads: int) -> Neighbors:
    """Give the `count` other rows of largest |r| for each row, best first.

    `profiles` are centred rows of length 1, and there are more than `count` of them.
    """
    members, starts = _group_copies(profiles)
    leaders = members[starts[:-1]]
    best = _search(profiles[leaders], leaders, count, threads)
    keys = _share_among_copies(best, members, starts)
    correlations = (1 - 2 * (keys & 1)) * (keys >> (_ROW_BITS + 1)) / _STEPS
    return Neighbors(_LAST_ROW - ((keys >> 1) & _LAST_ROW), correlations)


def _group_copies(profiles: NDArray[np.float64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Group rows that are equal but for rounding: group g is members[starts[g]:starts[g + 1]].

    Copies all tie, so no filter could spare their pairs. Sorting by hash also shuffles the
    groups, which keeps the search from meeting a gene's neighbours from worst to best.
    """
    salts = np.random.default_rng(0).integers(0, 2**63, profiles.shape[1]) | 1
    hashes = _hash_rows(profiles, salts)
    members = np.argsort(hashes)
    differs = np.diff(hashes[members]) != 0
    alike = np.flatnonzero(~differs)
    gaps = np.abs(profiles[members[alike]] - profiles[members[alike + 1]])
    differs[alike] = gaps.max(axis=1) > _GRAIN
    groups = np.cumsum(np.r_[0, differs])
    members = np.sort(groups << _ROW_BITS | members) & _LAST_ROW  # each group's rows in order
    return members, np.flatnonzero(np.r_[True, differs, True])


@njit(cache=True, nogil=True)
def _hash_rows(profiles: NDArray[np.float64], salts: NDArray[np.int64]) -> NDArray[np.int64]:
    hashes = np.zeros(len(profiles), np.int64)
    for row in range(len(profiles)):
        for sample in range(len(salts)):
            hashes[row] += int(np.rint(profiles[row, sample] / _GRAIN)) * salts[sample]
    return hashes


def _search(
    profiles: NDArray[np.float64], rows: NDArray[np.int64], count: int, threads: int
) -> NDArray[np.int64]:
    """Give the keys of each profile's best `count` others; `rows` names them in the keys."""
    size, samples = profiles.shape
    tiles = np.zeros((-(-size // _TILE), _TILE, samples), np.float32)
    tiles.reshape(-1, samples)[:size] = profiles
    transposed = np.ascontiguousarray(tiles.transpose(0, 2, 1))
    # A pair below both genes' floors cannot matter.
    floors = np.full(len(tiles) * _TILE, np.inf, np.float32)
    floors[:size] = -1
    # Twice the bound on the error of a float32 dot product of rounded unit vectors.
    margin = (samples + 4) * 2.0**-23
    best = np.full((size, count), _EMPTY)
    # Threads share the lists and floors, so that more threads add no work. Each takes two blocks
    # of tiles at a time, and seldom waits: pairs of one sum, modulo their number, share no block.
    blocks = np.array_split(np.arange(len(tiles)), min(_BLOCKS_PER_THREAD * threads, len(tiles)))
    locks = [RLock() for _ in blocks]
    pairs = combinations_with_replacement(range(len(blocks)), 2)
    waiting = iter(sorted(pairs, key=lambda pair: sum(pair) % len(blocks)))

    def work(_: int) -> None:
        for a, b in waiting:
            with locks[a], locks[b]:
                _scan(blocks[a], blocks[b], tiles, transposed, profiles, rows, margin, floors, best)

    workers = min(threads, len(blocks))
    with _BLAS.limit(limits=1), ThreadPoolExecutor(workers) as pool:
        list(pool.map(work, range(workers)))
    return best


@njit(cache=True, nogil=True)
def _scan(
    bands: NDArray[np.int64],
    later: NDArray[np.int64],
    tiles: NDArray[np.float32],
    transposed: NDArray[np.float32],
    profiles: NDArray[np.float64],
    rows: NDArray[np.int64],
    margin: float,
    floors: NDArray[np.float32],
    best: NDArray[np.int64],
) -> None:
    """Offer each pair i < j, with i in the tiles `bands` and j in `later`, to both lists."""
    rough = np.empty((_TILE, _TILE), np.float32)
    passed = np.empty((_TILE, _TILE), np.uint8)
    words = passed.reshape(_TILE * _TILE).view(np.uint64)
    cells = np.empty(_TILE * _TILE, np.uint32)
    for band in bands:
        for tile in later[later >= band]:
            np.dot(tiles[band], transposed[tile], rough)
            _filter(rough, floors[band * _TILE :], floors[tile * _TILE :], passed)
            for hit in range(_list_passed(words, cells)):
                a, b = cells[hit] // _TILE, cells[hit] % _TILE
                i, j = band * _TILE + a, tile * _TILE + b
                if not i < j < len(profiles) or abs(rough[a, b]) < min(floors[i], floors[j]):
                    continue
                r = _correlation(profiles, i, j)
                for gene, other in ((i, j), (j, i)):
                    if _offer(best, gene, _key(r, rows[other])):
                        weakest = (best[gene, -1] >> (_ROW_BITS + 1)) / _STEPS
                        floors[gene] = max(floors[gene], weakest - margin)


@njit(cache=True, nogil=True)
def _filter(
    rough: NDArray[np.float32],
    row_floors: NDArray[np.float32],
    column_floors: NDArray[np.float32],
    passed: NDArray[np.uint8],
) -> None:
    """Mark the cells that reach either gene's floor, without branches so that it vectorises."""
    for a in range(rough.shape[0]):
        floor = row_floors[a]
        for b in range(rough.shape[1]):
            strength = abs(rough[a, b])
            passed[a, b] = (strength >= floor) | (strength >= column_floors[b])


@njit(cache=True, nogil=True)
def _list_passed(words: NDArray[np.uint64], cells: NDArray[np.uint32]) -> int:
    """Write the positions of the marks, eight to a word, into `cells`; give their number."""
    count = 0
    for line in range(len(words) // 8):
        marks = np.uint64(0)
        for word in range(8):
            marks |= words[8 * line + word] << np.uint64(word)
        while marks:
            bit: int = trailing_zeros(marks)  # type: ignore[call-arg]
            cells[count] = 64 * line + 8 * (bit & 7) + (bit >> 3)
            count += 1
            marks &= marks - np.uint64(1)
    return count


@njit(cache=True, nogil=True, fastmath={"reassoc"})
def _correlation(profiles: NDArray[np.float64], i: int, j: int) -> float:
    """Free to reorder its sum, so that it vectorises; the order is the same for every pair."""
    r = 0.0
    for sample in range(profiles.shape[1]):
        r += profiles[i, sample] * profiles[j, sample]
    return r


@njit(cache=True, nogil=True)
def _key(r: float, row: int) -> int:
    strength = int(abs(r) * _STEPS + 0.5)
    return (strength << (_ROW_BITS + 1)) | ((_LAST_ROW - row) << 1) | (r < 0 and strength > 0)


@njit(cache=True, nogil=True)
def _offer(best: NDArray[np.int64], gene: int, key: int) -> bool:
    """Put `key` into the gene's falling list if it beats the last entry."""
    place = best.shape[1] - 1
    if key <= best[gene, place]:
        return False
    while place > 0 and best[gene, place - 1] < key:
        best[gene, place] = best[gene, place - 1]
        place -= 1
    best[gene, place] = key
    return True


@njit(cache=True, nogil=True)
def _share_among_copies(
    best: NDArray[np.int64], members: NDArray[np.int64], starts: NDArray[np.int64]
) -> NDArray[np.int64]:
    """Turn each group's best groups into each gene's best genes."""
    count = best.shape[1]
    group_led_by = np.empty(len(members), np.int64)
    keys = np.empty((len(members), count), np.int64)
    for group in range(len(best)):
        group_led_by[members[starts[group]]] = group
    for group in range(len(best)):
        for gene in members[starts[group] : starts[group + 1]]:
            for place in range(count):
                keys[gene, place] = _EMPTY
            for place in range(count, -1, -1):
                key = best[group, place] if place < count else _key(1.0, members[starts[group]])
                if key == _EMPTY:
                    continue
                leader = _LAST_ROW - ((key >> 1) & _LAST_ROW)
                other = group_led_by[leader]
                for copy in members[starts[other] : starts[other + 1]]:
                    if copy != gene and not _offer(keys, gene, key - 2 * (copy - leader)):
                        break
    return keys
