"""What every benchmark shares: timing, peak memory, pinned data and one way to report."""

import multiprocessing
import os
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from crossmod.study.sources import load_sources, pinned_path

ROOT = Path(__file__).parents[1]


class Timing(NamedTuple):
    wall: float
    cpu: float
    result: Any


class Row(NamedTuple):
    """One comparison. `peer_value` is empty where a figure has no peer."""

    task: str
    unit: str
    ours: float
    peer: str = ""
    peer_value: float | None = None
    note: str = ""


def timed(work: Callable[[], Any], repeats: int = 1) -> Timing:
    """Time `work` and keep the fastest repeat, the one least disturbed by the machine."""
    timings = []
    for _ in range(repeats):
        wall, cpu = time.perf_counter(), time.process_time()
        result = work()
        timings.append(Timing(time.perf_counter() - wall, time.process_time() - cpu, result))
    return min(timings, key=lambda timing: timing.wall)


def _with_peak_memory(work: Callable[..., Any], *arguments: Any) -> tuple[Timing, float]:
    timing = timed(lambda: work(*arguments))
    # Unlike getrusage, VmHWM does not inherit the parent's peak.
    status = Path("/proc/self/status").read_text()
    return timing, int(status.split("VmHWM:")[1].split()[0]) / 1024


def in_fresh_process(work: Callable[..., Any], *arguments: Any) -> tuple[Timing, float]:
    """Run a module-level function in a new Python; give its timing and peak memory in MB."""
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_with_peak_memory, work, *arguments).result()


def pinned(name: str) -> Path:
    """Give the path of a file of resources/sources.yaml, fetching it on first use."""
    from crossmod.archives.download import download
    from crossmod.archives.hosts import Hosts

    source, path = load_sources()[name], Path(pinned_path(name, str(ROOT / "resources")))
    if not path.exists():
        download(
            source["url"],
            path,
            source.get("sha256"),
            os.environ.get("CROSSMOD_MIRROR"),
            Hosts(path.parent),
        )
    return path
