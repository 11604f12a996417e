"""Preservation from female to male liver beside R's modulePreservation, and at a large size."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import real_data
from crossmod import module_preservation
from harness import Row, in_fresh_process, timed
from r_peer import timed_in_r

PEER, PERMUTATIONS, STRONG = "R WGCNA modulePreservation", 50, 10


def large(genes: int, samples: int, count: int) -> int:
    """Each of `count` modules has 150 genes, and every second one holds in the test."""
    rng, labels = np.random.default_rng(0), np.arange(150 * count) // 150
    tables = [rng.normal(size=(genes, samples)) for _ in range(2)]
    for table, held in zip(tables, (labels >= 0, labels % 2 == 0), strict=True):
        table[: len(labels)] += rng.normal(size=(count, samples))[labels] * held[:, None]
    modules = pd.DataFrame({"module": labels + 1, "gene": range(len(labels))})
    found = module_preservation(modules, *(pd.DataFrame(own, copy=False) for own in tables))
    return int((found["q_value"] <= 0.05).sum())


def run() -> Iterator[Row]:
    modules, sexes = real_data.tutorial_modules(), real_data.mouse_liver().conditions().values()
    test = partial(module_preservation, modules, *sexes, threads=1)
    ours = timed(partial(test, permutations=PERMUTATIONS), repeats=2)
    labels = modules.set_index("gene")["module"].reindex(next(iter(sexes)).index, fill_value=0)
    tables = [*sexes, labels.to_frame(), pd.DataFrame([PERMUTATIONS])]
    peer, _ = timed_in_r(Path(__file__).with_name("wgcna_preservation.R"), tables, threads=1)
    task = f"{labels.max()} modules of WGCNA's tutorial, female to male liver"
    yield Row(f"{task}, {PERMUTATIONS} permutations", "CPU s", ours.cpu, PEER, peer.cpu)
    strong, passes = np.array(peer.result) > STRONG, test()["holds"]
    note = f"R puts {strong.sum()} above Zsummary {STRONG}; we pass {passes.sum()} in all"
    yield Row(task, "of R's strong modules pass", passes[strong].mean(), note=note)

    timing, megabytes = in_fresh_process(large, 20_000, 500, 100)
    note = f"{timing.wall:.1f} s; {timing.result} pass, and 50 were planted in both"
    yield Row("100 modules, 20,000 genes x 500 samples", "peak MB", megabytes, note=note)
