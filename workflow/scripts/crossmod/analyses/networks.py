"""Each module's networks: whole as GraphML for Cytoscape, and their cores for drawing."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import reverse_cuthill_mckee

from crossmod.analyses.declaration import Analysis, Result, always
from crossmod.analyses.highlights import highlighted
from crossmod.analyses.inputs import Inputs
from crossmod.analyses.module_files import write_graphml
from crossmod.c3d.edges import module_edges
from crossmod.model import SHARED

ANALYSIS = Analysis(
    "Networks",
    when=always,
    needs=[
        "interactions",
        "interaction_edges",
        "replication",
        "replication_edges",
        "differential_genes",
    ],
    settings=["coexpression", "highlight", "replication_test"],
    files=["networks/index.tsv"],
    tables={
        name: Result("Networks of modules")
        for name in ("module_edges", "network_tests", "page_nodes", "page_edges")
    },
)
MOST_GENES, MOST_EDGES = 40, 150
COEXPRESSION, INTERACTIONS, ORTHOLOGS = "Co-expression", "Protein interactions", "Orthologs"
IN_OTHER_DATA = {
    "preservation": "Correlations in ",
    "partial_correlations": "Partial correlations in ",
}
EDGE_COLUMNS = ["module", "network", "species_a", "gene_a", "species_b", "gene_b", "weight"]
TEST_COLUMNS = ["module", "network", "edges", "expected", "p_value"]


def run(inputs: Inputs) -> dict[str, Any]:
    dataset = inputs.dataset
    own_edges, orthologs = (
        species_edges(inputs) if dataset.across_species else (condition_edges(inputs), None)
    )
    edges, tests = [_as_network(own_edges, COEXPRESSION)], [pd.DataFrame(columns=TEST_COLUMNS)]
    if inputs.has("interactions"):
        edges.append(
            _as_network(inputs.table("interaction_edges").assign(weight=1.0), INTERACTIONS)
        )
        tests.append(_as_network(inputs.table("interactions"), INTERACTIONS))
    if inputs.has("replication"):
        for parts, name in (edges, "replication_edges"), (tests, "replication"):
            table = inputs.table(name)
            parts.append(
                _as_network(
                    table,
                    IN_OTHER_DATA[inputs.study["replication_test"]] + table["dataset"].astype(str),
                )
            )
    drawn = pd.concat(edges, ignore_index=True)[EDGE_COLUMNS]
    nodes = _described_genes(inputs)
    write_graphml(inputs, nodes, pd.concat([drawn, orthologs]))
    page_nodes, page_edges = network_cores(drawn, nodes)
    species_columns = [] if dataset.across_species else ["species", "species_a", "species_b"]
    return {
        "module_edges": own_edges,
        "network_tests": pd.concat(tests[1:] or tests)[TEST_COLUMNS],
        "page_nodes": page_nodes.drop(columns=species_columns[:1]),
        "page_edges": page_edges.drop(columns=species_columns[1:]),
    }


def condition_edges(inputs: Inputs) -> pd.DataFrame:
    members = inputs.membership.rows.rename(columns={"group": "conditions"})
    return module_edges(inputs.dataset.adjusted, members, coexpression=inputs.study["coexpression"])


def species_edges(inputs: Inputs) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Give the species' edges that lie within a module, and the orthologs that do."""
    graph, nodes = inputs.graph, inputs.genes.reset_index(names="node")
    members = inputs.members.merge(nodes, left_on=["genome", "gene"], right_on=["species", "gene"])[
        ["module", "node"]
    ]

    def within(pairs: NDArray[np.integer], weights: NDArray[np.float64]) -> pd.DataFrame:
        table = pd.DataFrame({"node": pairs[:, 0], "other": pairs[:, 1], "weight": weights})
        table = (
            table.merge(members)
            .merge(members.rename(columns={"node": "other"}))
            .sort_values("module", kind="stable", ignore_index=True)
        )
        ends = [
            inputs.genes.iloc[table[end]].add_suffix(suffix).reset_index(drop=True)
            for end, suffix in (("node", "_a"), ("other", "_b"))
        ]
        return pd.concat([table["module"], *ends, table["weight"]], axis=1)

    edges = (
        within(graph.edges, graph.edge_weights)
        .drop(columns="species_b")
        .rename(columns={"species_a": "species"})
    )
    return edges, within(graph.orthologs, graph.ortholog_weights).assign(network=ORTHOLOGS)


def _as_network(table: pd.DataFrame, name: str | pd.Series) -> pd.DataFrame:
    if "species" not in table:
        return table.assign(network=name, species_a=SHARED, species_b=SHARED)
    species = table["species"].astype(str)
    return table.assign(network=name + " (" + species + ")", species_a=species, species_b=species)


def _described_genes(inputs: Inputs) -> pd.DataFrame:
    """Give each gene's label and group: a highlighted one, or its largest change of level."""
    labels = pd.concat(
        {name: genome.labels for name, genome in inputs.dataset.genomes.items()},
        names=["species", "gene"],
    )
    marked = highlighted(inputs).rename(columns={"genome": "species"})
    groups = [marked[::-1]]
    if inputs.has("differential_genes"):
        changes = inputs.table("differential_genes").sort_values(
            "log2_fold", key=np.abs, ascending=False, kind="stable"
        )
        groups.append(
            changes.assign(
                species=changes.get("species", SHARED),
                group=changes["direction"].astype(str) + " in " + changes["condition"],
            )
        )
    group = (
        pd.concat(groups)
        .drop_duplicates(["species", "gene"])
        .set_index(["species", "gene"])["group"]
    )
    is_marked = labels.index.isin(pd.MultiIndex.from_frame(marked[["species", "gene"]]))
    return pd.DataFrame(
        {"label": labels, "group": group.reindex(labels.index), "is_marked": is_marked}
    )


def network_cores(edges: pd.DataFrame, genes: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Keep each network's marked and best-linked genes, and the strongest edges among them."""
    keys = ["module", "network"]
    ends = [
        edges[[*keys, f"species{end}", f"gene{end}"]].set_axis([*keys, "species", "gene"], axis=1)
        for end in ("_a", "_b")
    ]
    nodes = (
        pd.concat(ends)
        .value_counts(sort=False)
        .sort_index()
        .reset_index()
        .join(genes, on=["species", "gene"])
    )
    nodes = (
        nodes.sort_values(["is_marked", "count"], ascending=False, kind="stable")
        .groupby(keys)
        .head(MOST_GENES)
    )
    kept = pd.MultiIndex.from_frame(nodes[[*keys, "species", "gene"]])
    edges = edges[
        pd.MultiIndex.from_frame(ends[0]).isin(kept) & pd.MultiIndex.from_frame(ends[1]).isin(kept)
    ]
    places = (
        edges.assign(strength=edges["weight"].abs())
        .groupby(keys)["strength"]
        .rank(method="min", ascending=False)
    )
    edges = edges[places <= MOST_EDGES]
    return _in_drawing_order(nodes.drop(columns=["count", "is_marked"]), edges), edges


def _in_drawing_order(nodes: pd.DataFrame, edges: pd.DataFrame) -> pd.DataFrame:
    """Put linked genes next to each other, so that few edges cross."""
    if nodes.empty:
        return nodes
    known = pd.MultiIndex.from_frame(nodes[["module", "network", "gene"]])
    ends = [
        known.get_indexer(pd.MultiIndex.from_frame(edges[["module", "network", end]]))
        for end in ("gene_a", "gene_b")
    ]
    links = sparse.csr_array((np.ones(len(edges)), tuple(ends)), (len(nodes),) * 2)
    order = reverse_cuthill_mckee(links)
    return nodes.iloc[order].sort_values(["module", "network"], kind="stable")
