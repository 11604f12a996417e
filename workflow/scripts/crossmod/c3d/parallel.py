"""Threads that do not change the result."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import scipy.linalg  # noqa: F401  (loads its BLAS, and NumPy's, for the controller to find)
from threadpoolctl import ThreadpoolController

# Made once: looking for the libraries takes longer than a small decomposition.
BLAS = ThreadpoolController()


@contextmanager
def worker_pool(threads: int | None) -> Iterator[ThreadPoolExecutor]:
    """Give a pool of `threads` workers (default: one per core), with BLAS held to one thread.

    A threaded BLAS splits sums by its thread count, which changes their last digits. Fixed
    pieces of work on a serial BLAS give the same bits on any number of threads.
    """
    with BLAS.limit(limits=1), ThreadPoolExecutor(threads or os.cpu_count()) as pool:
        yield pool
