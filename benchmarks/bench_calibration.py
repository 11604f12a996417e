"""Every label against its null, and each null's twin, which shows that real signal is found."""

from collections.abc import Iterator

import nulls_analyses as analyses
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
    analyses.preserved,
    analyses.between_conditions,
    analyses.given_conserved,
    analyses.diverged,
    analyses.batches_and_programmes,
]


def run() -> Iterator[Row]:
    for claim in CLAIMS:
        yield from (check.row() for check in claim())
