"""What every script of the workflow does around its work."""

import gc
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from crossmod.errors import REFUSAL, InputError

# Imports and figures make many objects and little garbage. Python's own is 700.
ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000


@contextmanager
def logged(log: str) -> Iterator[None]:
    """Keep the outcome in `log`, and show a user's mistake on the terminal without a traceback."""
    gc.freeze()  # spares each collection, and the exit, a walk through the imported libraries
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    started, cpu_before = time.perf_counter(), time.process_time()
    try:
        yield
    except (InputError, MemoryError) as error:
        reason = "The job ran out of memory." if isinstance(error, MemoryError) else error
        message = f"\n{REFUSAL}\n{reason}\n\n"
        Path(log).write_text(message, encoding="utf-8")
        sys.exit(message)
    except BaseException:
        Path(log).write_text(traceback.format_exc(), encoding="utf-8")
        raise
    wall, cpu = time.perf_counter() - started, time.process_time() - cpu_before
    Path(log).write_text(f"Finished in {wall:.2f} s, with {cpu:.2f} s of CPU, after start-up.\n")
