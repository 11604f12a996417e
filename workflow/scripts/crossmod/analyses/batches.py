"""How annealing runs are named, and shared among jobs."""

import csv
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from crossmod.analyses.declaration import ANNEALING_KEYS, RunSet
from crossmod.defaults import HELD_OUT_RUNS, Options

PAPER_RUNS, CLUSTER_BATCH, LOCAL_BATCH = 32, 32, 64


def variant_of(study: Options, changes: Mapping[str, Any]) -> str:
    differing = {key: value for key, value in changes.items() if study.get(key) != value}
    return "+".join(
        f"{key}={value}" for key, value in ({"kappa": study["kappa"]} | differing).items()
    )


def settings_of_variant(study: Options, variant: str) -> dict[str, Any]:
    changes = (change.split("=") for change in variant.split("+"))
    return {key: study[key] for key in ANNEALING_KEYS} | {
        key: yaml.safe_load(value) for key, value in changes
    }


def batch_ranges(study: Options, runs: RunSet, *, on_cluster: bool) -> list[range]:
    """Batches are always whole, so asking for more runs keeps every finished one."""
    is_held_out = "held_out" in runs.changes
    is_own = variant_of(study, runs.changes) == variant_of(study, {})
    fans_out = (on_cluster and (is_own or is_held_out)) or (is_own and study["mode"] == "paper")
    batch = CLUSTER_BATCH if on_cluster or study["mode"] == "paper" else LOCAL_BATCH
    ranges = [range(0)]
    while (first := ranges[-1].stop) < (runs.total or study["runs"]):
        size = (
            runs.per_job
            or study.get("runs_per_job")
            or (1 if fans_out and first < PAPER_RUNS else batch)
        )
        ranges.append(range(first, first + (min(size, HELD_OUT_RUNS) if is_held_out else size)))
    return ranges[1:]


def read_chosen_kappa(path: str | Path) -> float:
    """Read the table of `kappa: auto` without pandas, which is slower to load than a run."""
    with Path(path).open(encoding="utf-8") as file:
        return next(
            float(row["kappa"])
            for row in csv.DictReader(file, delimiter="\t")
            if row["chosen"] == "True"
        )
