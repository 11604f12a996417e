"""Defaults that depend on other settings, for the workflow and the Python API alike."""

import re
from collections.abc import Mapping
from typing import Any

ORTHOCLUST_DEFAULTS: dict[str, dict[str, Any]] = {
    # Many short runs give a steadier consensus than a few long ones in the same time.
    "refined": {"runs": 192, "effort": 2, "threshold": 0.94, "min_size": 5, "cohesion": 0.05},
    "paper": {"runs": 32, "effort": 6, "threshold": 0.95, "min_size": 16, "cohesion": 0},
}
# Held-out runs are scored one by one, so each must be good.
HELD_OUT_RUNS, LEAST_HELD_OUT_EFFORT = 16, 6
# The values among which `kappa: auto` chooses, and that the kappa scan shows.
KAPPAS = [0, 0.5, 1, 2, 3, 4, 6, 10]
# What a species takes from the top of its study, unless it has its own.
OF_EVERY_SPECIES = [
    *("mode", "transform", "min_expression", "covariates", "gene_map", "go", "go_column"),
    *("gene_sets", "interactions", "regulators", "highlight", "replication", "score"),
]
SUMMARY_COLUMNS = ("module", "size", "kind", "shared_by", "p_value", "q_value")
# The keys that shape a Dataset, at the top of a study or under a species.
OF_DATA = [
    *("mode", "expression", "conditions", "network", "orthologs", "ortholog_column", "core"),
    *("samples", "sample", "condition", "subject", "sample_columns", "covariates", "gene_map"),
    *("transform", "min_expression", "top_genes", "layer", "min_cells", "gene_ids"),
    *("neighbors", "coexpression", "correlation"),
]
# The keys that cannot change what is read.
NOT_OF_INPUTS = [
    *("runs", "runs_per_job", "kappa", "kappas", "seed", "optimizer", "effort", "sweeps"),
    *("threshold", "max_size", "min_size", "cohesion", "resolution", "robustness_runs"),
    *("reference_sweeps", "description", "pages", "analyses"),
]
PAGES = 60


def settings_of(study: Mapping[str, Any], genome: str) -> dict[str, Any]:
    """Give the settings that apply to one species, or to all conditions."""
    if "species" not in study:
        return dict(study)
    return {key: study[key] for key in OF_EVERY_SPECIES if key in study} | study["species"][genome]


class Options(dict[str, Any]):
    """A study's settings, and the questions that decide which analyses it has."""

    @property
    def across_species(self) -> bool:
        return self["method"] == "orthoclust"

    @property
    def has_expression(self) -> bool:
        return self.has("expression", "conditions") and not self.get("coexpression")

    @property
    def has_go_sets(self) -> bool:
        return "go" in self or any(map(is_go_name, self.get("gene_sets", {})))

    def has(self, *keys: str) -> bool:
        """Tell whether the study or one of its species gives any of `keys`."""
        return any(
            key in part for key in keys for part in (self, *self.get("species", {}).values())
        )

    def asks(self, analysis: str) -> bool:
        return analysis in self["analyses"]

    def only(self, *keys: str) -> dict[str, Any]:
        """Give just these settings, so that others can change without a rerun."""
        chosen = {key: value for key, value in self.items() if key in keys}
        if "species" in self:
            species = self["species"].items()
            chosen["species"] = {name: Options(own).only(*keys) for name, own in species}
        return chosen

    def of_data(self) -> dict[str, Any]:
        return self.only(*OF_DATA)

    def of_inputs(self) -> dict[str, Any]:
        return {key: value for key, value in self.items() if key not in NOT_OF_INPUTS}


def with_dependent_defaults(settings: Mapping[str, Any]) -> Options:
    study = Options(settings)
    is_paper = study["mode"] == "paper"
    # Without annotation, a cross-species module's page would show only what the report does.
    has_pages = not study.across_species or study.has(
        "gene_sets", "interactions", "replication", "highlight"
    )
    defaults = {
        "replication_test": "partial_correlations" if is_paper else "preservation",
        "pages": PAGES if has_pages else 0,
    }
    return Options(
        defaults | (ORTHOCLUST_DEFAULTS[study["mode"]] if study.across_species else {}) | study
    )


def is_go_name(collection: str) -> bool:
    """Tell `go`, `GO_BP` and `go process` from `gonad_markers`."""
    return bool(re.match(r"(?i)go(?:bp|mf|cc)?(?![a-z])", collection))
