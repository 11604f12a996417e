"""One mode of C3D on every replicate of one sample count."""

from itertools import product
from typing import Any

import numpy as np

from crossmod.c3d.cluster import cluster_conditions
from crossmod.papers.design import C3D_REPLICATES, DENSITIES, MODES
from crossmod.papers.patterns import TARGETS, simulate_patterns
from crossmod.papers.recovery import module_parts


def run(_inputs: list[str], outputs: list[str], *, mode: str, samples: str) -> None:
    calls: dict[str, Any] = {}
    for density, replicate in product(DENSITIES, range(1, C3D_REPLICATES + 1)):
        data = simulate_patterns(samples=int(samples), density=density, replicate=replicate)
        for setting, options in MODES[mode].items():
            found = cluster_conditions(data, mode=mode, threads=1, **options)
            parts = module_parts(found.modules, data["c1"].index)
            for name, target in TARGETS.items():
                calls[f"{samples};{density};{replicate};{name};C3D {mode};{setting};nan"] = parts[
                    target.part
                ]
    np.savez_compressed(outputs[0], **calls)
