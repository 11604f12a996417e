"""OrthoClust's settings, their defaults in each mode, and the annealing that they describe."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from math import inf
from numbers import Integral, Real
from typing import Any, Literal, Self

from crossmod.defaults import LEAST_HELD_OUT_EFFORT, ORTHOCLUST_DEFAULTS
from crossmod.errors import InputError, require_mode
from crossmod.orthoclust.cost import Cost
from crossmod.orthoclust.graph import Graph
from crossmod.orthoclust.held_out import anneal_held_out
from crossmod.orthoclust.resolution import gene_resolutions
from crossmod.orthoclust.runs import Optimizer, Runs, anneal


@dataclass(frozen=True)
class Settings:
    """`cluster_species` explains the fields."""

    mode: str
    runs: int
    effort: int
    threshold: float
    min_size: int
    cohesion: float
    kappa: float | Literal["auto"] = 3
    seed: int = 0
    signed: bool = True
    resolution: float = 1.0
    triplets: bool = True
    weighted_orthologs: bool = True
    optimizer: str = "multilevel"
    sweeps: int = Optimizer().sweeps
    max_size: int | None = None

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Self:
        """Take the settings among `given`; those that are absent or None get the mode's default."""
        require_mode(mode := given.get("mode", "refined"))
        names = [field.name for field in fields(cls)]
        chosen = {name: given[name] for name in names if given.get(name) is not None}
        return cls(**{"mode": mode, **ORTHOCLUST_DEFAULTS[mode], **chosen})

    def __post_init__(self) -> None:
        """Check now, so that a slip does not surface only after the annealing."""
        runs, threshold, cohesion, max_size = (
            self.runs,
            self.threshold,
            self.cohesion,
            self.max_size,
        )
        for name, is_valid, expected in [
            ("runs", isinstance(runs, Integral) and runs >= 1, "a whole number from 1"),
            ("kappa", isinstance(self.kappa, Real) or self.kappa == "auto", "a number or 'auto'"),
            (
                "resolution",
                isinstance(self.resolution, Real) and 0 <= self.resolution < inf,
                "a finite number of 0 or more",
            ),
            (
                "threshold",
                isinstance(threshold, Real) and 0 < threshold <= 1,
                "a share of runs, above 0 and up to 1",
            ),
            (
                "min_size",
                isinstance(self.min_size, Integral) and self.min_size >= 1,
                "a whole number from 1",
            ),
            ("cohesion", isinstance(cohesion, Real) and 0 <= cohesion <= 1, "a share, from 0 to 1"),
            (
                "max_size",
                max_size is None or (isinstance(max_size, Integral) and max_size >= 4),
                "a whole number from 4, or None",
            ),
        ]:
            if not is_valid:
                raise InputError(f"{name} must be {expected}, not {getattr(self, name)!r}.")

    def anneal(
        self, graph: Graph, runs: Sequence[int], *, threads: int = 1, held_out: bool = False
    ) -> Runs:
        cost = Cost(**{name: getattr(self, name) for name in Cost._fields})
        effort = max(self.effort, LEAST_HELD_OUT_EFFORT) if held_out else self.effort
        optimizer = Optimizer(self.optimizer, effort, self.sweeps)
        if self.mode == "refined":
            resolutions, order = gene_resolutions(graph, signed=self.signed)
            cost = cost._replace(resolution=self.resolution * resolutions)
            optimizer = optimizer._replace(polish=True, order=order)
        search = anneal_held_out if held_out else anneal
        return search(graph, cost, optimizer, seed=self.seed, runs=runs, threads=threads)
