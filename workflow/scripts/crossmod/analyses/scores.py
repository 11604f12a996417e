"""Put any samples on a reference's scale for each module, one sample at a time."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import NDArray

from crossmod.analyses.declaration import Analysis, Result
from crossmod.analyses.inputs import Inputs, by_dataset, names_under, read_each
from crossmod.defaults import Options
from crossmod.errors import InputError, examples
from crossmod.expression.correlation import unit_rows
from crossmod.expression.eigengenes import eigengene
from crossmod.expression.misuse import complete_table, listed_members, numeric_table
from crossmod.expression.transforms import transform
from crossmod.model import Dataset, Findings
from crossmod.read.cleaning import one_transform
from crossmod.read.gene_map import load_genome
from crossmod.read.other_data import counterparts, read_other
from crossmod.report.style import empty_figure, new_figure, seaborn
from crossmod.report.wording import counted

ANALYSIS = Analysis(
    "New samples",
    when=lambda study: study.has("score"),
    methods=(
        "New samples were scored by the loadings, means and standard deviations of each module's "
        "genes in this study."
    ),
    tables={
        "new_scores": Result(
            "Scores of new samples",
            "Other samples on this study's scale. A score does not depend on which other samples "
            "are scored.",
            {
                "score": "The module's expression, in standard deviations of this study's samples.",
                "genes": "The module's genes that this sample has a value for.",
                "module_size": "All of the module's genes.",
            },
        )
    },
    figures={
        "new_scores": Result(
            "New samples on this study's scale",
            "The scores of other data sets' samples for the largest modules. In this study they "
            "have mean 0 and, within a condition, standard deviation 1.",
        )
    },
)
MOST_MODULES = 20
LEAST_LOG_CPM = 3


class Loadings(NamedTuple):
    """A module's genes: their means and spreads in the reference, and their weights."""

    means: pd.Series
    spreads: NDArray[np.float64]
    weights: NDArray[np.float64]

    @classmethod
    def of(cls, parts: Sequence[pd.DataFrame]) -> Self:
        """The `parts` are conditions, whose differences do not enter the spreads and weights."""
        values = [own.to_numpy() for own in parts]
        centred = np.hstack([own - own.mean(axis=1, keepdims=True) for own in values])
        rows = unit_rows(centred)
        varies = rows.any(axis=1)
        means = pd.Series(np.hstack(values).mean(axis=1), parts[0].index)
        return cls(
            means[varies], centred[varies].std(axis=1, ddof=1), rows[varies] @ eigengene(rows)
        )

    def score(self, expression: pd.DataFrame) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
        """Fit each sample's value of the eigengene to the genes that it has, and count those."""
        scores = (
            expression.reindex(self.means.index).to_numpy() - self.means.to_numpy()[:, None]
        ) / self.spreads[:, None]
        known = ~np.isnan(scores)
        weight = np.square(self.weights) @ known
        return self.weights @ np.nan_to_num(scores) / np.where(
            weight > 0, weight, np.nan
        ), known.sum(axis=0)


def module_scores(
    modules: pd.DataFrame, reference: pd.DataFrame, expression: pd.DataFrame
) -> pd.DataFrame:
    """Score samples for each module, on the scale of `reference`.

    Args:
        modules: Rows of `module` and `gene`. Module 0 is none, and is not scored.
        reference: Logged genes by samples, which give each gene's mean, spread and weight.
        expression: The samples to score, logged in the same way. Genes and values may be missing.

    Returns:
        Modules by samples. The reference's own samples get its eigengenes, and no score depends
        on the other samples. `attrs["genes"]` says how many of each module's genes were there.

    Raises:
        InputError: For raw counts, transposed tables, or tables that have none of the genes.

    Example:
        >>> from crossmod.simulation.conditions import Planted, simulate_conditions
        >>> data = simulate_conditions({"a": 30}, [Planted(0.6, {"a": range(40)})], genes=100)
        >>> scores = module_scores(data.truth, data.expression["a"], data.expression["a"][:30])
        >>> scores.shape, scores.attrs["genes"]
        ((1, 30), {1: 30})
    """
    reference, expression = (
        complete_table("reference", reference),
        numeric_table("expression", expression),
    )
    scores, counts = {}, {}
    for module, genes in listed_members(modules).groupby("module")["gene"]:
        own = reference[reference.index.isin(genes)]
        scores[module], known = (
            Loadings.of([own]).score(expression)
            if len(own)
            else (np.full(expression.shape[1], np.nan), np.zeros(1))
        )
        counts[module] = int(known.max())
    if scores and not any(counts.values()):
        raise InputError(
            "No gene of the modules is in both tables. They have ids like "
            f"{examples(reference.index, 3)} and {examples(expression.index, 3)}."
        )
    table = pd.DataFrame(scores, expression.columns).T.rename_axis("module")
    table.attrs["genes"] = counts
    return table


def module_loadings(inputs: Inputs, genome: str) -> Iterator[tuple[int, Loadings]]:
    matrices = [inputs.dataset.matrices[group] for group in inputs.dataset.groups_of(genome)]
    for module, genes in (
        inputs.membership.of_genome(genome).groupby("module")["gene"] if matrices else ()
    ):
        rows = matrices[0].index.get_indexer(genes)
        if (rows >= 0).sum() >= 3:
            yield module, Loadings.of([own.iloc[rows[rows >= 0]] for own in matrices])


def read(
    study: Options, dataset: Dataset, findings: Findings
) -> dict[str, dict[str, pd.DataFrame]]:
    def read_samples(settings: Mapping[str, Any], genome: str, source: str) -> pd.DataFrame:
        groups = dataset.groups_of(genome)
        if not groups or not dataset.scales:
            raise InputError("needs the study's own expression")
        values, others, _ = read_other(settings, source, findings)
        theirs = load_genome(values.index, settings.get("gene_map"), Findings(), source, others)
        rows = counterparts(values.index, theirs, dataset.genomes[genome], source, findings)[1]
        own = rows.index.intersection(values.index)
        rows[own] = own  # where both have a probe, it stands for itself
        scale, reason = one_transform({source: values}, settings["transform"])
        values = values.loc[rows].set_axis(rows.index)
        if (scale == "none") != (dataset.scales[groups[0]].transform == "none"):
            findings.note(
                source,
                "a transform unlike the study's",
                1,
                "scores are comparable only if the logs are",
                check=True,
            )
        findings.note(source, f"transform: {scale}", values.shape[1], reason)
        sizes = (
            _library_sizes(values, dataset.side_by_side(genome)[0].mean(axis=1))
            if scale == "log_cpm"
            else None
        )
        return pd.DataFrame(
            transform(values.to_numpy(), scale, sizes), values.index, values.columns
        )

    return {
        name: read_each(study, dataset, findings, ["score", name], read_samples)
        for name in names_under(study, "score")
    }


def _library_sizes(counts: pd.DataFrame, reference: pd.Series) -> NDArray[np.float64]:
    """Take each sample's median ratio to the reference, so that no other sample has a say."""
    usual = np.exp2(reference[reference >= min(LEAST_LOG_CPM, reference.median())]) - 1
    ratios = counts.reindex(usual.index).div(usual, axis=0)
    return 1e6 * ratios.where(ratios > 0).median().to_numpy()


def run(inputs: Inputs) -> dict[str, Any]:
    tables: dict[str, dict[str, pd.DataFrame]] = defaultdict(dict)
    for name, by_genome in inputs.read("scores").items():
        for genome, expression in by_genome.items():
            rows = [
                (module, *scored, len(loadings.weights))
                for module, loadings in module_loadings(inputs, genome)
                for scored in zip(expression.columns, *loadings.score(expression), strict=True)
            ]
            tables[name][genome] = pd.DataFrame(
                rows, columns=["module", "sample", "score", "genes", "module_size"]
            )
    table = by_dataset(inputs.dataset, tables)
    findings = [
        (
            f"{counted(own['sample'].nunique(), 'sample')} of {name} were scored, with "
            f"{own['genes'].sum() / own['module_size'].sum():.0%} of the modules' genes."
        )
        for name, own in table.groupby("dataset")
    ]
    return {"new_scores": table, "findings": findings}


def draw_new_scores(new_scores: pd.DataFrame) -> Figure:
    shown = new_scores[
        new_scores["module"].isin(new_scores["module"].unique()[:MOST_MODULES])
    ].dropna(subset="score")
    if shown.empty:
        return empty_figure("No module could be scored")
    figure = new_figure(max(4.5, 1.5 + 0.45 * shown["module"].nunique()), 3.4)
    axes = figure.subplots()
    axes.axhspan(-2, 2, color="#EEEEEE", label="this study, ± 2 SD")
    seaborn().stripplot(
        shown,
        x="module",
        y="score",
        hue="dataset",
        dodge=True,
        jitter=False,
        size=3,
        alpha=0.6,
        ax=axes,
    )
    axes.set(xlabel="Module", ylabel="Score (SD of this study)")
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return figure
