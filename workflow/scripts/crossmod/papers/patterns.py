"""The planted clusters of C3D's simulation study (Xiao et al. 2014, PLoS Genetics 10:e1004006).

The paper's generator is unpublished. The layout is that of the authors' example data.
"""

from typing import NamedTuple

import pandas as pd

from crossmod.simulation.conditions import Planted, simulate_conditions

GENES = 5000
CONDITIONS = [f"c{number}" for number in range(1, 8)]
PATTERNS = {
    "common": dict.fromkeys(CONDITIONS, range(2000, 2400)),
    "nested": {
        "c1": range(100),
        "c3": range(200),
        "c4": range(300),
        "c5": range(400),
        "c7": range(500),
    },
    "overlapping": {"c2": range(4000, 4200), "c3": range(3900, 4150), "c7": range(3800, 4100)},
}


class Target(NamedTuple):
    """What a method should find: a pattern's genes of any condition, or of all that hold it."""

    pattern: str
    part: str  # union or intersection
    rival: str  # the method that the paper sets against C3D here

    @property
    def rows(self) -> list[int]:
        join = set.union if self.part == "union" else set.intersection
        return sorted(join(*map(set, PATTERNS[self.pattern].values())))


TARGETS = {
    "common": Target("common", "union", "WGCNA"),
    "nested union": Target("nested", "union", "DiffCoEx"),
    "nested intersection": Target("nested", "intersection", "WGCNA"),
    "overlapping union": Target("overlapping", "union", "DiffCoEx"),
    "overlapping intersection": Target("overlapping", "intersection", "WGCNA"),
}


def simulate_patterns(*, samples: int, density: float, replicate: int) -> dict[str, pd.DataFrame]:
    """Draw one data set with all three patterns. Every method gets it from the same arguments."""
    return simulate_conditions(
        dict.fromkeys(CONDITIONS, samples),
        [Planted(density, genes) for genes in PATTERNS.values()],
        genes=GENES,
        seed=[samples, round(1000 * density), replicate],
    ).expression


def describe_patterns() -> pd.DataFrame:
    """Give each pattern's first and last gene, counted from 1, in each condition that holds it."""
    rows = [
        (pattern, condition, genes.start + 1, genes.stop)
        for pattern, members in PATTERNS.items()
        for condition, genes in members.items()
    ]
    return pd.DataFrame(rows, columns=["pattern", "condition", "first", "last"])
