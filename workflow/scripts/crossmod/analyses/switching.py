"""Which genes join or leave a module between the conditions that hold it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import NDArray
from scipy.special import ndtr

from crossmod.analyses.declaration import Analysis, Result
from crossmod.analyses.inputs import Inputs
from crossmod.expression.correlation import unit_rows
from crossmod.expression.eigengenes import eigengene
from crossmod.expression.misuse import complete_table, listed_members
from crossmod.expression.ranks import spearman_rows
from crossmod.model import SHARED, Membership
from crossmod.report.style import BLUE, ORANGE, empty_figure, new_figure, seaborn
from crossmod.report.wording import counted
from crossmod.stats.step_up import benjamini_hochberg

ANALYSIS = Analysis(
    "Genes that changed sides",
    when=lambda study: study.has_expression and not study.across_species,
    tables={
        "switching_genes": Result(
            "Genes that join or leave",
            "Genes that follow a module in one condition and not in another, though the module "
            "holds in both.",
            {
                "change": "A member `leaves` the module, or another gene `joins` it.",
                "follows_in": "The condition in which the gene follows the module best.",
                "absent_in": "The condition in which it follows it least.",
                "high": "Spearman's correlation with the module in the first.",
                "low": "The same in the second.",
            },
        )
    },
    figures={
        "switching_genes": Result(
            "Genes that join or leave",
            "Each listed gene's correlation with its module where it follows it best and where "
            "least.",
        )
    },
)
# Members and other genes are tested apart, and share 5% with room to spare.
LEVEL = 0.01
LEAST_HIGH, MOST_LOW = 0.6, 0.25
# The profile of a looser module changes with the samples, and so would the genes that follow it.
LEAST_RELIABILITY = 0.85
GENES_FOR_SPREAD = 500
COLUMNS = ["module", "gene", "change", "follows_in", "absent_in", "high", "low", "p_value"]


def switching_genes(modules: pd.DataFrame, conditions: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """List the genes that follow a module in one condition and not in another.

    Args:
        modules: Rows of `module` (from 1) and `gene`, and optionally the `conditions` of each,
            as `cluster_conditions` gives them.
        conditions: A logged genes-by-samples table for each condition.

    Returns:
        A row for each such gene: whether it `leaves` or `joins`, the two conditions, its
        correlation with the module in each, and the `p_value` and `q_value` of their difference.

    Raises:
        InputError: For raw counts or transposed tables.

    Example:
        >>> from crossmod.simulation.conditions import Planted, simulate_conditions
        >>> planted = [Planted(0.8, {"a": range(41), "b": range(40)})]
        >>> data = simulate_conditions({"a": 80, "b": 80}, planted, genes=300)
        >>> found = switching_genes(data.truth, data.expression)
        >>> found[["gene", "change", "absent_in"]].values.tolist()
        [['gene00041', 'leaves', 'b']]
    """
    listed_members(modules)
    tables = {str(name): complete_table(str(name), table) for name, table in conditions.items()}
    genes = reduce(pd.Index.intersection, [own.index for own in tables.values()])
    return find_switches(
        Membership.of(modules, list(tables)), {name: own.loc[genes] for name, own in tables.items()}
    )


def find_switches(membership: Membership, matrices: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    genes = next(iter(matrices.values())).index
    profiles: dict[int, dict[str, NDArray[np.float64]]] = defaultdict(dict)
    for module, group, members in membership.profiles(matrices):
        if _reliability(rows_of_members := unit_rows(members)) >= LEAST_RELIABILITY:
            profiles[module][group] = eigengene(rows_of_members)
    profiles = {module: own for module, own in profiles.items() if len(own) > 1}
    # Pearson's correlation finds the candidates, and the steadier Spearman's tests them.
    likely: dict[int, NDArray[np.bool_]] = {
        module: np.zeros((2, len(genes)), bool) for module in profiles
    }
    for group, matrix in matrices.items():
        held = [module for module, own in profiles.items() if group in own]
        if held:
            correlations = (
                np.array([profiles[module][group] for module in held]) @ unit_rows(matrix).T
            )
            for module, own in zip(held, correlations, strict=True):
                likely[module] |= [own >= LEAST_HIGH - 0.1, own <= MOST_LOW + 0.1]
    rows, in_module = [], membership.of_genome(SHARED).groupby("module")["gene"]
    sampled = np.arange(0, len(genes), max(1, len(genes) // GENES_FOR_SPREAD))
    typical = {
        group: spearman_rows(matrix.to_numpy()[sampled]) for group, matrix in matrices.items()
    }
    for module, own in profiles.items():
        if len(candidates := np.flatnonzero(likely[module].all(axis=0))):
            is_member = genes[candidates].isin(in_module.get_group(module))
            tests = _test(
                {
                    group: (
                        spearman_rows(matrices[group].to_numpy()[candidates]),
                        typical[group],
                        spearman_rows(profile[None])[0],
                    )
                    for group, profile in own.items()
                }
            )
            rows += [
                (module, gene, "leaves" if member else "joins", *test)
                for gene, member, test in zip(genes[candidates], is_member, tests, strict=True)
            ]
    table = pd.DataFrame(rows, columns=COLUMNS).astype({"p_value": float}).assign(q_value=1.0)
    members = sum(len(in_module.get_group(module)) for module in profiles)
    for change, count in {"leaves": members, "joins": len(profiles) * len(genes) - members}.items():
        p_values = table["p_value"][table["change"] == change]
        table.loc[p_values.index, "q_value"] = np.minimum(
            benjamini_hochberg(p_values) * count / max(len(p_values), 1), 1
        )
    return table[
        (table["q_value"] <= LEVEL) & (table["high"] >= LEAST_HIGH) & (table["low"] <= MOST_LOW)
    ].reset_index(drop=True)


def _reliability(rows: NDArray[np.float64]) -> float:
    """Give Cronbach's alpha of the mean of these unit rows."""
    return len(rows) / (len(rows) - 1) * (1 - len(rows) / max(np.square(rows.sum(axis=0)).sum(), 1))


def _test(
    groups: Mapping[str, tuple[NDArray[np.float64], ...]],
) -> Iterator[tuple[str, str, float, float, float]]:
    """Compare each gene's highest and lowest correlation, by the spread among all genes."""
    names = list(groups)
    correlations = np.array([genes @ profile for genes, _, profile in groups.values()]).clip(
        -0.999, 0.999
    )
    usual = np.arctanh(
        np.array([sampled @ profile for _, sampled, profile in groups.values()]).clip(-0.999, 0.999)
    )
    variances = np.array([1.06 / max(len(profile) - 3, 1) for *_, profile in groups.values()])
    spreads = np.maximum(
        (usual[:, None] - usual).std(axis=2), np.sqrt(variances[:, None] + variances)
    )
    best, worst, high, low = (
        correlations.argmax(axis=0),
        correlations.argmin(axis=0),
        correlations.max(axis=0),
        correlations.min(axis=0),
    )
    p_values = np.minimum(
        ndtr((np.arctanh(low) - np.arctanh(high)) / spreads[best, worst])
        * len(names)
        * (len(names) - 1),
        1,
    )
    return zip(
        np.take(names, best).tolist(),
        np.take(names, worst).tolist(),
        high,
        low,
        p_values,
        strict=True,
    )


def run(inputs: Inputs) -> dict[str, Any]:
    table = find_switches(inputs.membership, inputs.dataset.adjusted)
    findings = [
        f"{counted(table['gene'].nunique(), 'gene')} join or leave a module between conditions."
    ] * bool(len(table))
    return {"switching_genes": table, "findings": findings}


def draw_switching_genes(switching_genes: pd.DataFrame) -> Figure:
    if switching_genes.empty:
        return empty_figure("No gene was shown to join or leave a module")
    figure = new_figure(4.6, 3.6)
    axes = figure.subplots()
    seaborn().scatterplot(
        switching_genes,
        x="high",
        y="low",
        hue="change",
        palette={"leaves": ORANGE, "joins": BLUE},
        s=14,
        linewidth=0,
        ax=axes,
    )
    axes.legend(loc="upper left", bbox_to_anchor=(1.05, 1))
    for row in switching_genes.nsmallest(10, "p_value").to_dict("records"):
        axes.annotate(
            f"{row.get('symbol', row['gene'])} ({row['module']})",
            (row["high"], row["low"]),
            (3, 2),
            textcoords="offset points",
            size=6,
        )
    axes.set(
        xlabel="Correlation where it follows the module",
        ylabel="Correlation where it does not",
        title=(
            f"{counted(len(switching_genes), 'change')}; the clearest are named, with their module"
        ),
    )
    return figure
