"""Threads that do not change the result."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from numbers import Integral

import scipy.linalg  # noqa: F401  (loads its BLAS, and NumPy's, for the controller to find)
from threadpoolctl import ThreadpoolController

from crossmod.errors import InputError

# Made once: looking for the libraries takes longer than a small decomposition.
BLAS = ThreadpoolController()


def thread_count(threads: int | None) -> int:
    """Check `threads`. None is every core that is open to this process."""
    if threads is None:
        return (
            len(os.sched_getaffinity(0))
            if hasattr(os, "sched_getaffinity")
            else os.cpu_count() or 1
        )
    if not isinstance(threads, Integral) or threads < 1:
        raise InputError(f"`threads` must be a whole number from 1, not {threads!r}.")
    return threads


@contextmanager
def worker_pool(threads: int | None) -> Iterator[ThreadPoolExecutor]:
    """Give a pool of `threads` workers (default: one per core), with BLAS held to one thread.

    A threaded BLAS splits sums by its thread count, which changes their last digits. Fixed
    pieces of work on a serial BLAS give the same bits on any number of threads.
    """
    with BLAS.limit(limits=1), ThreadPoolExecutor(thread_count(threads)) as pool:
        yield pool
