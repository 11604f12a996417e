"""Regulators that two genes share, within and between modules (OrthoClust's Figure S3)."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import NDArray
from scipy import sparse

from crossmod.analyses.declaration import Analysis, Result
from crossmod.analyses.inputs import Inputs, read_each
from crossmod.defaults import Options
from crossmod.errors import InputError
from crossmod.model import Dataset, Findings
from crossmod.read.gene_map import measured_ids
from crossmod.read.gmt import read_gmt
from crossmod.read.table import names_any, read_table
from crossmod.report.style import GREY, heat_map, new_figure, say_empty
from crossmod.report.wording import p_text
from crossmod.stats.permutation import permutation_p_value

ANALYSIS = Analysis(
    "Regulators",
    when=lambda study: study.has("regulators"),
    methods=(
        "The sharing of regulators within modules was tested by 1,000 permutations of the genes' "
        "modules."
    ),
    tables={
        "shared_regulators": Result("Shared regulators"),
        "regulator_summary": Result(
            "Regulator tests",
            "The regulators that two genes share within and between modules.",
            {
                "modules": "Modules that have genes here.",
                "regulators": "Regulators with a target in a module.",
                "edges": "Pairs of a regulator and such a target.",
                "within": "Regulators shared by two genes of one module, on average.",
                "between": "The same for two genes of different modules.",
                "fold": "Within over between.",
            },
        ),
    },
    figures={
        "shared_regulators": Result(
            "Shared regulators",
            "The mean number of regulators that two genes share, for each pair of modules. A "
            "strong diagonal means that a module's genes are co-regulated. Stripes mean that some "
            "modules are bound more than others by all regulators. A gene counts in the module "
            "that it fits best.",
        )
    },
)
MOST_TICKS = 10
REGULATOR = ["regulator", "tf", "transcription factor", "source"]
TARGET = ["target", "target gene", "gene"]


def read(study: Options, dataset: Dataset, findings: Findings) -> dict[str, pd.DataFrame]:
    def read_edges(path: str, genome: str, source: str) -> pd.DataFrame:
        listed = _read_sets(path) if ".gmt" in Path(path.lower()).suffixes else _read_pairs(path)
        findings.note(source, "pairs read", len(listed), Path(path).name)
        targets = measured_ids(listed["target"], dataset.genomes[genome], source, findings)
        edges = (
            listed[["regulator"]]
            .join(targets.rename("target"))
            .dropna()
            .drop_duplicates(ignore_index=True)
        )
        findings.note(source, "regulators kept", edges["regulator"].nunique())
        return edges

    return read_each(study, dataset, findings, ["regulators"], read_edges)


def _read_sets(path: str) -> pd.DataFrame:
    sets = read_gmt(path)
    return pd.DataFrame({"regulator": sets["term"], "target": sets["gene"]})


def _read_pairs(path: str) -> pd.DataFrame:
    table = read_table(path, is_header=names_any(*REGULATOR, *TARGET, at_least=2), pairs=True)
    regulator, target = table.position(*REGULATOR), table.position(*TARGET)
    if regulator is None or target is None:
        raise InputError(
            f"{path}: expected the columns regulator and target, but found {table.header[:6]}. "
            "Add that header, or end the name of a GMT file in .gmt."
        )
    return pd.DataFrame({"regulator": table.cells[regulator], "target": table.cells[target]})


def run(inputs: Inputs) -> dict[str, Any]:
    pairs, tests = {}, {}
    for genome, edges in inputs.read("regulators").items():
        modules = inputs.membership.best_modules(
            genome, inputs.dataset.genomes[genome].genes.sort_values()
        )
        pairs[genome], test = shared_regulators(modules, edges, seed=inputs.study["seed"])
        tests[genome] = pd.DataFrame([test])
    return {
        "shared_regulators": inputs.dataset.joined(pairs),
        "regulator_summary": inputs.dataset.joined(tests),
    }


def shared_regulators(
    modules: pd.Series, edges: pd.DataFrame, *, seed: int, permutations: int = 1000
) -> tuple[pd.DataFrame, dict[str, Any]]:
    """Give the mean number of shared regulators for each pair of modules, and a summary.

    `modules` is one species' module by gene, 0 for none; `edges` has distinct rows of regulator
    and target. With S[a, t] the targets of t in module a, the gene pairs between a and b share
    sum_t S[a, t] S[b, t] regulators, and those within a share sum_t S[a, t] (S[a, t] - 1) / 2.
    The test permutes the genes' modules. That keeps the total, so it need only count within them.
    """
    modules = modules[modules > 0]
    numbers, labels, sizes = np.unique(modules, return_inverse=True, return_counts=True)
    edges = edges[edges["target"].isin(modules.index)]
    targets = modules.index.get_indexer(pd.Index(edges["target"]))
    regulators, names = pd.factorize(edges["regulator"])

    def bound(labels: NDArray[np.intp]) -> NDArray[np.intp]:
        cells = (labels * len(names))[targets]
        cells += regulators
        return np.bincount(cells, minlength=len(numbers) * len(names))

    def shared_within(labels: NDArray[np.intp]) -> int:
        counts = bound(labels)
        return int(counts @ (counts - 1)) // 2

    counts = sparse.csr_array(bound(labels).reshape(len(numbers), len(names)))
    shared = _distinct_pairs((counts @ counts.T).toarray(), counts.sum(axis=1))
    pairs = _distinct_pairs(np.outer(sizes, sizes), sizes)
    a, b = np.nonzero(pairs)
    table = pd.DataFrame({"module_a": numbers[a], "module_b": numbers[b], "pairs": pairs[a, b]})
    table["shared"] = shared[a, b] / pairs[a, b]

    with np.errstate(divide="ignore", invalid="ignore"):
        within = shared.trace() / pairs.trace()
        between = (shared.sum() - shared.trace()) / (pairs.sum() - pairs.trace())
        fold = within / between
    rng = np.random.default_rng(seed)
    draws = [shared_within(rng.permutation(labels)) for _ in range(permutations)]
    return table, {
        "modules": len(numbers),
        "regulators": len(names),
        "edges": len(edges),
        "within": within,
        "between": between,
        "fold": fold,
        "p_value": float(permutation_p_value(shared.trace(), draws)),
    }


def _distinct_pairs(ordered: NDArray[np.intp], with_itself: NDArray[np.intp]) -> NDArray[np.intp]:
    """From sums over ordered pairs of genes to an upper triangle of sums over distinct pairs."""
    return np.triu(ordered, 1) + np.diag((ordered.diagonal() - with_itself) // 2)


def draw_shared_regulators(
    shared_regulators: pd.DataFrame, regulator_summary: pd.DataFrame
) -> Figure:
    columns = min(3, len(regulator_summary))
    rows = -(-len(regulator_summary) // columns)
    figure = new_figure(4.3 * columns, 3.6 * rows)
    for at, test in enumerate(regulator_summary.to_dict("records"), start=1):
        axes, name = figure.add_subplot(rows, columns, at), test.get("species", "All genes")
        if test["modules"] < 2 or not test["edges"]:
            say_empty(axes, f"{name}: under two modules, or no targets in them")
            continue
        pairs = (
            shared_regulators[shared_regulators["species"] == name]
            if "species" in test
            else shared_regulators
        )
        upper = pairs.pivot_table("shared", index="module_a", columns="module_b")
        every, bar = (
            -(-len(upper) // MOST_TICKS),
            {"shrink": 0.8, "label": "Mean regulators shared by two genes"},
        )
        heat_map(
            axes,
            upper.combine_first(upper.T),
            vmin=0,
            square=True,
            every=every,
            cbar_kws=bar,
            rasterized=True,
        )
        # Grey shows through where a module has one gene of the species, and so no pair.
        axes.set(
            xlabel="Module",
            ylabel="Module",
            facecolor=GREY,
            title=f"{name}: {test['fold']:.2f}-fold within, {p_text(test['p_value'])}",
        )
    return figure
