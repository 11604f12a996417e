"""The modules that WGCNA and DiffCoEx find in a study's conditions."""

from typing import Any

from crossmod.analyses.declaration import Analysis, Result
from crossmod.analyses.inputs import Inputs
from crossmod.defaults import Options
from crossmod.errors import InputError
from crossmod.model import Dataset, Findings

ANALYSIS = Analysis(
    "Other methods",
    when=lambda study: not study.across_species and study.asks("baselines"),
    of_modules=False,
    alone=True,
    megabytes=lambda _study, genes: genes[0] ** 2 * 8e-6,
    tables={
        "baseline_modules": Result("Modules of other methods"),
        "baseline_methods": Result("Other methods"),
    },
)
MAX_GENES = 25_000


def read(study: Options, dataset: Dataset, _findings: Findings) -> None:
    require_small_enough(study, dataset)


def require_small_enough(study: Options, dataset: Dataset) -> None:
    if not study.has_expression:
        raise InputError(
            "WGCNA and DiffCoEx need expression tables: give those, or do without these methods."
        )
    if (genes := max(map(len, dataset.matrices.values()))) > MAX_GENES:
        raise InputError(
            f"WGCNA and DiffCoEx take at most {MAX_GENES:,} genes, not {genes:,}. Set `top_genes` "
            "or `min_expression`."
        )


def run(inputs: Inputs) -> dict[str, Any]:
    from crossmod.baselines.condition_modules import baseline_modules  # brings numba

    return dict(zip(ANALYSIS.tables, baseline_modules(inputs.dataset.adjusted), strict=True))
