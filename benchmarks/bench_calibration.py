"""Every label against its null, and each null's twin, which shows that real signal is still found."""

from collections.abc import Iterator

import nulls_conditions as conditions
import nulls_species as species
from harness import Row

CLAIMS = [
    species.conserved,
    species.members,
    conditions.differential,
    conditions.members,
    conditions.exists,
    conditions.not_missed,
    conditions.steady,
]


def run() -> Iterator[Row]:
    for claim in CLAIMS:
        yield from (check.row() for check in claim())
