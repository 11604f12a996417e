"""A cross-species study's counts, and a power law for its modules' sizes (Figure S1).

P(s) = s^-a / zeta(a, min_size), by maximum likelihood. The paper does not say how it fitted.
"""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import LogFormatter
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import minimize_scalar
from scipy.special import zeta

from crossmod.analyses.declaration import Analysis, Result
from crossmod.analyses.inputs import Inputs
from crossmod.report.style import ORANGE, empty_figure, new_figure

ANALYSIS = Analysis(
    "Sizes",
    when=lambda study: study.across_species,
    settings=["min_size"],
    tables={
        "overview": Result("Counts"),
        "module_sizes": Result("Module sizes"),
        "species_overview": Result(
            "Networks by species",
            "The genes and edges of each species' network.",
            {
                "genes": "Genes that were clustered.",
                "edges": "Edges of the species' network.",
                "mean_degree": "Edges of an average gene.",
                "genes_with_orthologs": "Genes that have an ortholog in another species.",
                "covered": "The share of the genes that are in a module.",
            },
        ),
    },
    figures={
        "module_sizes": Result(
            "Module sizes",
            "The number of modules of each size or more. With ten modules or more, a discrete "
            "power law is fitted by maximum likelihood. The fit does not test that sizes follow "
            "one.",
        )
    },
)
FEWEST_MODULES = 10
STEEPEST = 20.0


def run(inputs: Inputs) -> dict[str, Any]:
    summary, graph, genes = inputs.table("module_summary"), inputs.graph, inputs.labelled
    sizes = summary["size"].to_numpy(int)
    min_size = min([inputs.study["min_size"], *sizes])
    fit = fit_power_law(sizes, min_size)
    given = {
        "genes": len(genes),
        "ortholog_pairs": len(graph.orthologs),
        "triplets": len(graph.triplets),
    }
    return {
        "overview": pd.DataFrame([given | module_counts(summary, genes["module"]) | fit._asdict()]),
        "module_sizes": size_distribution(sizes, min_size, fit.exponent),
        "species_overview": species_overview(genes, graph.edges, graph.orthologs),
    }


def module_counts(summary: pd.DataFrame, labels: ArrayLike) -> dict[str, float]:
    return {
        "modules": len(summary),
        "covered": np.mean(np.asarray(labels) > 0),
        "largest": max(summary["size"], default=0),
        "conserved": (summary["kind"] == "conserved").sum(),
        "specific": (summary["kind"] == "specific").sum(),
    }


def species_overview(
    modules: pd.DataFrame, edges: NDArray[np.integer], orthologs: NDArray[np.integer]
) -> pd.DataFrame:
    """Count by species. `edges` and `orthologs` are pairs of rows of `modules`."""
    genes = modules.assign(
        edges=np.bincount(edges[:, 0], minlength=len(modules)),
        degree=np.bincount(edges.ravel(), minlength=len(modules)),
        has_ortholog=np.bincount(orthologs.ravel(), minlength=len(modules)) > 0,
        is_covered=modules["module"] > 0,
    )
    counts = genes.groupby("species", sort=False).agg(
        genes=("gene", "size"),
        edges=("edges", "sum"),
        mean_degree=("degree", "mean"),
        genes_with_orthologs=("has_ortholog", "sum"),
        covered=("is_covered", "mean"),
    )
    return counts.reset_index()


class PowerLaw(NamedTuple):
    """The exponent -a, negative as in the paper, and its asymptotic standard error."""

    exponent: float = float("nan")
    standard_error: float = float("nan")


def fit_power_law(sizes: NDArray[np.integer], min_size: int) -> PowerLaw:
    """Fit `sizes`, all from `min_size` up. Too few, or nearly all of that size, give NaN."""
    if len(sizes) < FEWEST_MODULES:
        return PowerLaw()
    mean_log = np.log(sizes).mean()

    def loss(a: float) -> float:
        return float(a * mean_log + np.log(zeta(a, min_size)))

    a = minimize_scalar(loss, bounds=(1.001, STEEPEST), method="bounded").x
    if loss(STEEPEST) <= loss(a):
        return PowerLaw()
    step = 1e-3 * (a - 1)
    information = (loss(a - step) - 2 * loss(a) + loss(a + step)) / step**2
    return PowerLaw(-float(a), float(len(sizes) * information) ** -0.5)


def size_distribution(sizes: NDArray[np.integer], min_size: int, exponent: float) -> pd.DataFrame:
    """Count the modules of each size and of at least that size, and what the fit expects."""
    size, modules = np.unique(sizes, return_counts=True)
    return pd.DataFrame(
        {
            "size": size,
            "modules": modules,
            "at_least": modules[::-1].cumsum()[::-1],
            "fitted": len(sizes) * zeta(-exponent, size) / zeta(-exponent, min_size),
        }
    )


def draw_module_sizes(module_sizes: pd.DataFrame, overview: pd.DataFrame) -> Figure:
    if module_sizes.empty:
        return empty_figure("No modules")
    figure = new_figure(4.2, 3.4)
    axes = figure.subplots()
    study = overview.iloc[0]
    axes.loglog("size", "at_least", "o", data=module_sizes, label="modules")
    if pd.notna(study["exponent"]):
        fit = f"power law, exponent {study['exponent']:.2f} ± {study['standard_error']:.2f}"
        axes.plot(
            "size",
            "fitted",
            data=module_sizes,
            color=ORANGE,
            label=fit.replace("-", "\N{MINUS SIGN}"),
        )
        axes.legend(loc="lower left")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter("{x:,g}")
        axis.set_minor_formatter(LogFormatter())
    axes.set(
        xlabel="Module size (genes)",
        ylabel="Modules of at least this size",
        title=f"Modules: {study['modules']:,.0f}, holding {study['covered']:.0%} of the genes",
    )
    return figure
