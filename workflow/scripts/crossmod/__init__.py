"""Gene co-expression modules across species (OrthoClust) and across conditions (C3D)."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from crossmod.errors import InputError

if TYPE_CHECKING:
    from crossmod.analyses.divergence import diverged_orthologs
    from crossmod.analyses.levels import module_levels
    from crossmod.analyses.preservation import module_preservation
    from crossmod.analyses.sample_quality import sample_quality
    from crossmod.analyses.scores import module_scores
    from crossmod.analyses.switching import switching_genes
    from crossmod.c3d.cluster import cluster_conditions
    from crossmod.orthoclust.cluster import cluster_species
    from crossmod.orthoclust.network import coexpression_network

__version__ = "0.2.0"
__all__ = [
    "InputError",
    "cluster_conditions",
    "cluster_species",
    "coexpression_network",
    "diverged_orthologs",
    "module_levels",
    "module_preservation",
    "module_scores",
    "sample_quality",
    "switching_genes",
]

# Imported on first use: pandas and SciPy take longer to load than an annealing run takes.
_HOMES = {
    "cluster_conditions": "crossmod.c3d.cluster",
    "cluster_species": "crossmod.orthoclust.cluster",
    "coexpression_network": "crossmod.orthoclust.network",
    "diverged_orthologs": "crossmod.analyses.divergence",
    "module_levels": "crossmod.analyses.levels",
    "module_preservation": "crossmod.analyses.preservation",
    "module_scores": "crossmod.analyses.scores",
    "sample_quality": "crossmod.analyses.sample_quality",
    "switching_genes": "crossmod.analyses.switching",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'crossmod' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
