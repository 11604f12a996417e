"""Consecutive fields of a binary file."""

import struct

import numpy as np
from numpy.typing import NDArray

from crossmod.errors import InputError


class Cursor:
    """Reads forward from `position` and refuses to run past the end of the content."""

    def __init__(self, content: bytes, byte_order: str) -> None:
        self.content = content
        self.position = 0
        self._unpack = struct.Struct(f"{byte_order}I").unpack_from

    def skip(self, size: int, what: str = "a field") -> int:
        """Step over `size` bytes and give the position of the first."""
        start = self.position
        self.position += size
        if self.position > len(self.content):
            raise InputError(
                f"expected {what} to reach byte {self.position:,}, "
                f"but the file ends at byte {len(self.content):,}"
            )
        return start

    def integer(self) -> int:
        """Read an unsigned 32-bit integer."""
        return int(self._unpack(self.content, self.skip(4))[0])

    def string(self, character_size: int = 1) -> bytes:
        """Read a length and then that many characters."""
        start = self.skip(character_size * self.integer())
        return self.content[start : self.position]

    def cells(self, count: int, dtype: np.dtype) -> NDArray:
        start = self.skip(count * dtype.itemsize, f"{count:,} cells")
        return np.frombuffer(self.content, dtype, count, start)
