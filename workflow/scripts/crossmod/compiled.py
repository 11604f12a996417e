"""numba's `njit`, with a disk cache that follows imports."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba

from crossmod.fingerprint import fingerprint


def njit(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    """Compile as numba does, and again when package code that the kernel's file imports changes.

    numba watches only the kernel's own file, though the machine code holds copies of the kernels
    and constants that it uses from others.
    """

    def decorate(function: Callable[..., Any]) -> Any:
        kernel: Any = numba.njit(**options)(function)
        if options.get("cache") and kernel is not function:  # It is, under NUMBA_DISABLE_JIT.
            # numba has no public way to say what a cache depends on.
            kernel._cache._cache_file._source_stamp = fingerprint(Path(inspect.getfile(function)))
        return kernel

    return decorate
