"""Whether two or more species share a module that was found elsewhere.

A module stands for its genes' ortholog families. Only edges between families count, since the
copies of one gene are co-expressed whether or not anything is conserved.
"""

import numpy as np
import pandas as pd

from crossmod.orthoclust.graph import Graph
from crossmod.orthoclust.held_out import ortholog_families
from crossmod.sets.connectivity import connectivity
from crossmod.stats.step_up import benjamini_hochberg

LEVEL = 0.05


def judge_across_species(
    members: pd.DataFrame, genes: pd.DataFrame, graph: Graph, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Give `modules.tsv` and `module_summary.tsv` for rows of module, genome and gene."""
    names, families = genes["species"].unique(), ortholog_families(graph)
    nodes = genes.assign(family=families)
    members = members.rename(columns={"genome": "species"})[["species", "gene", "module"]]
    of_modules = members.merge(nodes)[["module", "family"]].rename(columns={"family": "gene"})
    tests = {}
    for number, name in enumerate(names):
        linked = np.unique(graph.orthologs)
        known = np.unique(families[linked[graph.species[linked] == number]])
        edges = np.unique(
            np.sort(families[graph.edges[graph.species[graph.edges[:, 0]] == number]]), axis=0
        )
        edges = edges[np.isin(edges, known).all(axis=1) & (edges[:, 0] != edges[:, 1])]
        network = pd.DataFrame(edges, columns=["gene_a", "gene_b"])
        tests[name] = connectivity(
            of_modules, pd.Series(known, known), network, keep_degrees=True, seed=seed
        ).summary.set_index("module")["p_value"]
    p_values = pd.DataFrame(tests, dtype=float)
    # The partial conjunction of Benjamini and Heller (2008, Biometrics 64:1215): two or more hold.
    second = np.sort(p_values.to_numpy(), axis=1)[:, 1]
    p_value = np.minimum(second * (len(names) - 1), 1)
    q_value = benjamini_hochberg(p_value)
    shares = (
        p_values.le(np.maximum(second, LEVEL / len(names)), axis=0).to_numpy()
        & (q_value <= LEVEL)[:, None]
    )
    counts = pd.crosstab(members["module"], members["species"]).reindex(columns=names, fill_value=0)
    summary = pd.concat([counts.sum(axis=1).rename("size"), counts], axis=1).assign(
        kind=np.where(q_value <= LEVEL, "conserved", "specific"),
        shared_by=[",".join(names[own]) for own in shares],
        p_value=p_value,
        q_value=q_value,
    )
    modules = genes.merge(members, how="left").fillna({"module": 0}).astype({"module": int})
    return modules.assign(confidence=(modules["module"] > 0).astype(float)), summary.reset_index(
        names="module"
    )
