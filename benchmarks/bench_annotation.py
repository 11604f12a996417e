"""The analyses of modules on one thread, with simulated genes and annotation."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from threadpoolctl import threadpool_limits

import annotation_peers as peers
from crossmod.analyses.differential import differential_genes
from crossmod.analyses.ncrna import map_ncrnas
from crossmod.analyses.profiles import profile_modules
from crossmod.analyses.regulators import shared_regulators
from crossmod.analyses.traits import associate_traits
from crossmod.expression.comparison import comparison_design
from crossmod.model import Membership
from crossmod.sets.connectivity import DRAWS, connectivity
from crossmod.sets.enrichment import enrich
from crossmod.sets.incidence import label_incidence
from crossmod.sets.similarity import gene_vectors, module_similarity
from harness import Row, Timing, timed
from r_peer import timed_in_r

HERE = Path(__file__).parent
SAMPLES, MODULE_SIZE = 60, 150


class Case(NamedTuple):
    """Genes are named by their row numbers."""

    modules: pd.DataFrame
    labels: np.ndarray
    expression: pd.DataFrame
    rng: np.random.Generator

    def row(self, task: str, ours: Timing, name: str, peer: Timing, note: str) -> Row:
        return Row(f"{task}, {len(self.labels):,} genes", "CPU s", ours.cpu, name, peer.cpu, note)

    def edges(self, columns: list[str], sources: int, count: int) -> pd.DataFrame:
        ends = self.rng.integers([sources, len(self.labels)], size=(count, 2))
        return pd.DataFrame(ends, columns=columns).drop_duplicates()


def simulated(genes: int) -> Case:
    rng = np.random.default_rng(genes)
    labels = rng.integers(genes // MODULE_SIZE, size=genes) + 1
    values = rng.normal(size=(labels.max() + 1, SAMPLES))[labels] + rng.normal(
        size=(genes, SAMPLES)
    )
    modules = pd.DataFrame({"species": "a", "gene": range(genes), "module": labels})
    return Case(modules, labels, pd.DataFrame(values), rng)


def go_rows(case: Case) -> Iterator[Row]:
    # Sixty of 5,000 terms for each gene, as GO gives with ancestors. The first follows its module.
    choices = case.rng.integers(5000, size=(len(case.labels), 60))
    choices[:, 0] = case.labels
    cells = np.arange(len(choices)).repeat(60), choices.ravel()
    annotated = sparse.csr_array((np.ones(choices.size, np.int32), cells)).sign()
    terms = pd.DataFrame({"term": range(5000), "name": ""})

    members = label_incidence(case.labels)[1:]
    ours = timed(lambda: enrich(members, annotated, terms), 3)
    tables = [case.modules[["module"]], pd.DataFrame(np.transpose(annotated.nonzero()) + 1)]
    peer, _ = timed_in_r(HERE / "phyper_enrichment.R", tables, threads=1)
    note = f"{len(ours.result):,} pairs at 5% FDR; R finds {peer.result[0]:,.0f}"
    yield case.row("GO enrichment", ours, "R's phyper on sparse counts", peer, note)

    ours = timed(lambda: module_similarity(gene_vectors(annotated), members), 3)
    peer = timed(lambda: peers.dense_similarity(annotated, case.labels))
    note = f"means differ by up to {np.abs(ours.result['similarity'] - peer.result).max():.0e}"
    yield case.row("GO similarity of modules", ours, "dense NumPy", peer, note)


def ncrna_rows(case: Case) -> Iterator[Row]:
    ncrnas = case.expression[:500] + case.rng.normal(size=(500, SAMPLES))
    ours = timed(lambda: map_ncrnas(ncrnas, case.expression, case.modules["module"], seed=0), 2)
    peer = timed(lambda: peers.mapped_ncrnas(ncrnas, case.expression, case.labels))
    note = f"{(ours.result['module'] > 0).sum():,} mappings; {peer.result:,} with unrounded r"
    yield case.row("Mapping 500 ncRNAs", ours, "NumPy and scipy.stats", peer, note)


def permutation_rows(case: Case) -> Iterator[Row]:
    genes = len(case.labels)
    network = case.edges(["gene_a", "gene_b"], genes, 20 * genes).query("gene_a < gene_b")
    ten, ids = case.modules[case.labels <= 10], case.modules["gene"]
    ours = timed(lambda: connectivity(ten, ids, network, keep_degrees=False, seed=0).summary, 2)
    peer = timed(lambda: peers.expected_edges(network, genes, ours.result["genes"]))
    gap = (ours.result["expected"] / peer.result - 1).abs().max()
    note = f"expected edges differ by up to {gap:.1%}"
    task = f"Connectivity of 10 modules, {DRAWS:,} draws"
    yield case.row(task, ours, "SciPy's sparse products", peer, note)

    edges = case.edges(["regulator", "target"], 200, 15 * genes)
    ours = timed(lambda: shared_regulators(case.modules["module"], edges, seed=0)[1], 2)
    peer = timed(lambda: peers.regulator_test(edges, case.labels))
    note = "mean within {within:.5f} and P {p_value:.4f}; the baseline has {:.5f} and {:.4f}"
    note = note.format(*peer.result, **ours.result)
    yield case.row(
        "Shared regulators, 1,000 permutations", ours, "SciPy's sparse products", peer, note
    )


def eigengene_rows(case: Case) -> Iterator[Row]:
    members = Membership(case.modules.assign(group="a", score=1.0))
    ours = timed(lambda: profile_modules(members, {"a": case.expression})[0], 3)
    tables = [case.expression, case.modules[["module"]]]
    peer, _ = timed_in_r(HERE / "wgcna_eigengenes.R", tables, threads=1)
    eigengenes = ours.result
    gap = np.abs(eigengenes["eigengene"] / np.sqrt(SAMPLES - 1) - peer.result).max()
    yield case.row("Eigengenes", ours, "WGCNA", peer, f"values differ by up to {gap:.0e}")

    traits = pd.DataFrame(case.rng.normal(size=(SAMPLES, 10))).add_prefix("trait")
    values = eigengenes["eigengene"].to_numpy().reshape(-1, SAMPLES)
    ours = timed(lambda: associate_traits(eigengenes, {"a": traits}, {"a": []}), 3)
    peer = timed(lambda: peers.trait_p_values(values, traits.to_numpy()), 3)
    gap = np.abs(ours.result["p_value"] - peer.result).max()
    note = f"P differs by up to {gap:.3f}, as statsmodels keeps n - 2 degrees of freedom"
    yield case.row("Modules against 10 traits", ours, "statsmodels, per test", peer, note)


def differential_rows(case: Case) -> Iterator[Row]:
    conditions, subjects = np.divmod(np.arange(SAMPLES), SAMPLES // 2)
    levels = case.expression + np.outer(case.labels % 5 == 0, conditions)
    design = comparison_design(pd.DataFrame({"condition": conditions, "subject": subjects}), [])
    ours = timed(lambda: differential_genes(levels, case.modules["gene"], design), 5)
    peer = timed(lambda: peers.paired_calls(*np.hsplit(levels.to_numpy(), 2)), 5)
    note = f"{ours.result['gene'].nunique():,} genes called; SciPy calls {peer.result:,}"
    yield case.row("Paired differential expression", ours, "SciPy's ttest_rel", peer, note)


def run() -> Iterator[Row]:
    with threadpool_limits(1):
        for rows in go_rows, ncrna_rows, permutation_rows, eigengene_rows, differential_rows:
            for genes in 3000, 15_000:
                yield from rows(simulated(genes))
