"""Does a module hold in another cohort, on another platform or in another species?"""

from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from crossmod.analyses.declaration import Analysis, Result
from crossmod.analyses.inputs import Inputs, by_dataset, read_cohorts
from crossmod.coexpression.parallel import thread_count
from crossmod.defaults import Options
from crossmod.errors import InputError, examples
from crossmod.expression.correlation import is_varying, unit_rows
from crossmod.expression.misuse import complete_table, listed_members
from crossmod.model import Dataset, Findings
from crossmod.read.other_data import OtherData
from crossmod.report.style import BLUE, GREY, empty_figure, new_figure
from crossmod.report.wording import counted
from crossmod.stats.permutation import permutation_p_value
from crossmod.stats.step_up import benjamini_hochberg

ANALYSIS = Analysis(
    "Preservation",
    when=lambda study: study.has("replication") and study["replication_test"] == "preservation",
    alone=True,
    parallel=True,
    methods=(
        "In the other data sets, each module's mean correlation was compared with that of 1,000 "
        "or more random sets of genes of like expression, and its pattern of correlations and "
        "order of hubs with those of its own genes in random order, after Langfelder et al. 2011."
    ),
    tables={
        "replication": Result(
            "Preservation",
            "Whether each module is co-expressed in other data. P and q are those of its density.",
            {
                "genes": "Members that the other data set has.",
                "reference_density": "Their mean correlation in this study.",
                "density": "Their mean correlation in the other data set.",
                "random_density": "The same for random genes of like expression.",
                "z": "Density above random, in the random sets' standard deviations.",
                "pattern": "How well the genes' pairwise correlations agree between the data sets.",
                "pattern_p": "Its P, against the genes in random order.",
                "hubs": "How well their order as hubs agrees (Spearman's correlation).",
                "hubs_p": "Its P, against the genes in random order.",
                "edges": (
                    "Pairs of members whose correlation is among the top 1% in the other data set."
                ),
                "expected": "1% of the pairs.",
                "holds": "Whether q is 0.05 or less, with a fifth of the density left or more.",
                "preserved": "The other data sets in which the module holds.",
            },
        ),
        "replication_edges": Result("Strongest pairs in other data"),
    },
    figures={
        "replication": Result(
            "Preservation in other data",
            "Each module's mean correlation in another data set against that in this study. "
            "Filled points are preserved: q is 0.05 or less, and a fifth of the correlation is "
            "left. Grey dashes show random genes of like expression.",
        )
    },
)
LEVEL, LEAST_GENES = 0.05, 3
# A few tight pairs give a large module a small P, though little of it is left.
LEAST_SHARE_LEFT = 0.2
MOST_DRAWS, MOST_NUMBERED = 20_000, 25
TOP_SHARE, MOST_EDGES, MOST_PAIRED = 0.01, 150, 2000
COLUMNS = [
    "module",
    "genes",
    "reference_density",
    "density",
    "random_density",
    "z",
    "pattern",
    "pattern_p",
    "hubs",
    "hubs_p",
]


def module_preservation(
    modules: pd.DataFrame,
    reference: pd.DataFrame,
    test: pd.DataFrame,
    seed: int = 0,
    *,
    permutations: int = 1000,
    threads: int | None = None,
) -> pd.DataFrame:
    """Test whether modules found in `reference` hold in `test`.

    Args:
        modules: Rows of `module` and `gene`. Module 0 is none, and is not tested.
        reference: Logged genes by samples, in which the modules were found.
        test: The same for other samples, with the same kind of gene id.
        seed: Fixes the random sets.
        permutations: Random sets for each module. More are drawn if the smallest possible P
            would not pass the correction for all modules.
        threads: One per core by default. The result does not depend on it.

    Returns:
        A row for each module: its `genes` in both tables; their mean correlation in each
        (`reference_density`, `density`) beside that of random genes of like expression
        (`random_density`, `z`); the agreement of their `pattern` of correlations and of their
        order as `hubs`, each with a P; the `p_value` and `q_value` of the density; and whether it
        `holds`: at q <= 0.05, with a fifth of its density left. A module with under three genes in
        both tables has no tests.

    Raises:
        InputError: For raw counts, transposed tables, or tables that share no genes.

    Example:
        >>> from crossmod.simulation.conditions import Planted, simulate_conditions
        >>> in_both = Planted(0.5, {"a": range(40), "b": range(40)})
        >>> planted = [in_both, Planted(0.5, {"a": range(40, 80)})]
        >>> data = simulate_conditions({"a": 30, "b": 30}, planted, genes=500)
        >>> found = module_preservation(data.truth, *data.expression.values())
        >>> (found["q_value"] < 0.05).tolist()
        [True, False]
    """
    members = listed_members(modules)
    tables = {"reference": reference, "test": test}
    reference, test = (complete_table(name, table) for name, table in tables.items())
    return preserve(members, reference, test, seed, permutations, thread_count(threads))


def preserve(
    members: pd.DataFrame,
    reference: pd.DataFrame,
    test: pd.DataFrame,
    seed: int,
    draws: int,
    threads: int,
) -> pd.DataFrame:
    from crossmod.sets.preservation import (  # brings numba
        density,
        expression_strata,
        likeness,
        random_densities,
    )

    varying = [own.index[is_varying(own.to_numpy())] for own in (reference, test)]
    genes = varying[0].intersection(varying[1]).sort_values()
    if len(genes) < 2 * LEAST_GENES:
        raise InputError(
            f"The tables share {len(genes)} genes. They have ids like "
            f"{examples(reference.index, 3)} and {examples(test.index, 3)}."
        )
    strata = expression_strata(test.loc[genes].to_numpy())
    first, second = (unit_rows(own.loc[genes]).astype(np.float32) for own in (reference, test))
    sets = {
        module: np.flatnonzero(genes.isin(own)) for module, own in members.groupby("module")["gene"]
    }

    def test_module(module: Any, count: int) -> tuple:
        own, rng = sets[module], np.random.default_rng(seed)
        if len(own) < LEAST_GENES:
            return module, len(own), *[np.nan] * (len(COLUMNS) - 1)
        observed, null = (
            density(first, second, own),
            random_densities(first, second, strata, own, count, rng),
        )
        z = (observed - null.mean()) / max(null.std(), 1e-9)
        alike = likeness(first[own], second[own], draws, rng)
        return (
            module,
            len(own),
            density(first, first, own),
            observed,
            null.mean(),
            z,
            *alike,
            float(permutation_p_value(observed - 1e-6, null)),
        )

    with ThreadPoolExecutor(threads) as pool:
        table = pd.DataFrame(
            pool.map(test_module, sets, [draws] * len(sets)), columns=[*COLUMNS, "p_value"]
        )
        at_floor = (table["p_value"] <= 1 / draws) & (benjamini_hochberg(table["p_value"]) > LEVEL)
        more = min(MOST_DRAWS, max(draws, round(2 * len(sets) / LEVEL)))
        table.loc[at_floor, "p_value"] = [
            test_module(module, more)[-1] for module in table["module"][at_floor]
        ]
    table["q_value"] = benjamini_hochberg(table["p_value"])
    left, before = (
        table[key] - table["random_density"] for key in ("density", "reference_density")
    )
    return table.assign(holds=(table["q_value"] <= LEVEL) & (left >= LEAST_SHARE_LEFT * before))


def read(study: Options, dataset: Dataset, findings: Findings) -> dict[str, dict[str, OtherData]]:
    cohorts = read_cohorts(study, dataset, findings, top_only=False)
    if not study.has_expression or not all(
        dataset.groups_of(genome) for own in cohorts.values() for genome in own
    ):
        raise InputError(
            "needs the study's own expression. Without it, set `replication_test: "
            "partial_correlations`."
        )
    return cohorts


def run(inputs: Inputs) -> dict[str, Any]:
    dataset = inputs.dataset
    tests: dict[str, dict[str, pd.DataFrame]] = defaultdict(dict)
    edges: dict[str, dict[str, pd.DataFrame]] = defaultdict(dict)
    for name, cohorts in inputs.read("preservation").items():
        for genome, (values, counterparts) in cohorts.items():
            # Of a gene's probes, the one that is in a module stands for it.
            members = inputs.membership.of_genome(genome)
            ids = counterparts.index[
                np.argsort(~counterparts.index.isin(members["gene"]), kind="stable")
            ]
            ours = counterparts[ids].drop_duplicates()
            standing_for = counterparts.map(pd.Series(ours.index, ours.to_numpy()))
            members = members.assign(gene=members["gene"].map(standing_for))
            own = [
                dataset.adjusted[group].reindex(ours.index).dropna()
                for group in dataset.groups_of(genome)
            ]
            reference = pd.DataFrame(
                np.hstack([unit_rows(part) * part.shape[1] ** 0.5 for part in own]), own[0].index
            )
            test = values.loc[ours].set_axis(ours.index)
            table = preserve(members, reference, test, inputs.study["seed"], 1000, inputs.threads)
            counts, edges[name][genome] = strong_pairs(members.dropna(), test)
            tests[name][genome] = (
                table.merge(counts, on="module", how="left")
                .fillna({"edges": 0, "expected": 0})
                .astype({"edges": int})
            )
    table = by_dataset(dataset, tests)
    preserved = table[table["holds"]].drop_duplicates(["module", "dataset"])
    findings = [
        (
            f"In {name}, {(preserved['dataset'] == name).sum():,} of "
            f"{counted(own.dropna()['module'].nunique(), 'module')} tested are preserved."
        )
        for name, own in table.groupby("dataset")
    ]
    by_module = preserved.groupby("module")["dataset"].agg(", ".join).to_frame("preserved")
    return {
        "replication": table,
        "replication_edges": by_dataset(dataset, edges),
        "by_module": by_module,
        "findings": findings,
    }


def strong_pairs(members: pd.DataFrame, test: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Count each module's pairs that are among the most correlated, and list the strongest."""
    rows = unit_rows(test).astype(np.float32)
    sampled = rows[:: max(1, len(rows) // 1000)]
    least = np.quantile(
        np.abs(sampled @ sampled.T)[np.triu_indices(len(sampled), 1)], 1 - TOP_SHARE
    )
    counts, edges = [], []
    for module, genes in members.drop_duplicates(["module", "gene"]).groupby("module")["gene"]:
        own = test.index.get_indexer(genes)[:MOST_PAIRED]
        correlations = np.triu(rows[own] @ rows[own].T, 1)
        a, b = np.nonzero(np.abs(correlations) > least)
        counts.append((module, len(a), TOP_SHARE * len(own) * (len(own) - 1) / 2))
        top = np.argsort(-np.abs(correlations[a, b]), kind="stable")[:MOST_EDGES]
        edges += [
            (module, *edge)
            for edge in zip(
                test.index[own[a[top]]],
                test.index[own[b[top]]],
                correlations[a, b][top].astype(float),
                strict=True,
            )
        ]
    return pd.DataFrame(counts, columns=["module", "edges", "expected"]), pd.DataFrame(
        edges, columns=["module", "gene_a", "gene_b", "weight"]
    )


def draw_replication(replication: pd.DataFrame) -> Figure:
    tested = replication.dropna(subset="p_value")
    if tested.empty:
        return empty_figure("No module could be tested")
    panels = tested.groupby([name for name in ("dataset", "species") if name in tested], sort=False)
    figure = new_figure(4 * min(len(panels), 3), 3.9 * -(-len(panels) // 3))
    for at, (names, own) in enumerate(panels, start=1):
        axes, holds = (
            figure.add_subplot(-(-len(panels) // 3), min(len(panels), 3), at),
            own["holds"],
        )
        axes.axline((0, 0), slope=1, color=GREY, lw=0.5)
        axes.plot(own["reference_density"], own["random_density"], "_", color=GREY)
        axes.scatter(
            own["reference_density"],
            own["density"],
            s=22,
            c=np.where(holds, BLUE, "white"),
            edgecolor=BLUE,
        )
        for row in own.head(MOST_NUMBERED).itertuples():
            axes.annotate(
                str(row.module),
                (row.reference_density, row.density),
                (3, 2),
                textcoords="offset points",
                size=6,
            )
        axes.set(
            xlabel="Mean correlation in this study",
            ylabel="Mean correlation in the other data",
            xlim=(0, 1),
            ylim=(min(0, own["density"].min()) - 0.03, 1),
        )
        axes.set_title(f"{', '.join(names)}: {holds.sum()} of {len(own)} preserved")
    return figure
