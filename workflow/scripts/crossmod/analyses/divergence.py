"""Which orthologs changed sides, and which copy of a duplicated gene kept its partners."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import NDArray
from scipy.special import ndtr

from crossmod.analyses.declaration import Analysis, Result
from crossmod.analyses.inputs import Inputs
from crossmod.expression.correlation import unit_rows
from crossmod.expression.ranks import spearman_rows
from crossmod.report.style import BLUE, GREY, ORANGE, empty_figure, new_figure
from crossmod.report.wording import counted
from crossmod.stats.step_up import benjamini_hochberg

ANALYSIS = Analysis(
    "Genes that changed sides",
    when=lambda study: study.across_species and "modules" not in study,
    needs=["orthologs"],
    tables={
        "diverged_orthologs": Result(
            "Orthologs that changed sides",
            "Gene a is in a conserved module, and its ortholog b is firmly in another. Where b's "
            "species has expression, b must also follow a's module clearly less than "
            "it follows its own, and less than a does.",
            {
                "conservation": (
                    "The share of runs that put the two together while their orthology was hidden."
                ),
                "own_correlation": "Of gene b's ranks with its own module.",
                "ancestral_correlation": "Of gene b with its species' part of a's module.",
            },
        ),
        "duplicated_genes": Result(
            "Fates of duplicated genes",
            "Gene a is in a conserved module, and of its several orthologs b some stayed in it "
            "and some changed sides.",
            {"fate": "`kept` the ancestral partners, `left` them, or `unclear`."},
        ),
    },
    figures={
        "ortholog_conservation": Result(
            "Conservation of ortholog pairs",
            "How often the two genes of a pair were put together while their orthology was "
            "hidden, by where they ended up.",
        )
    },
)
Array = NDArray[np.float64]

LEVEL = 0.01
LEAST_CONFIDENCE, MOST_CONSERVATION = 0.8, 0.1
# Between the two correlations. Neighbouring modules of a time course differ by far less.
LEAST_GAP = 0.5
ENDS = ["species_a", "gene_a", "module_a", "species_b", "gene_b", "module_b"]


def diverged_orthologs(
    result: Any, expression: Mapping[str, pd.DataFrame] | None = None
) -> pd.DataFrame:
    """List the orthologs that left a conserved module for another.

    Args:
        result: What `cluster_species` gave.
        expression: Logged genes by samples, by species. It adds a direct test, and without it
            a gene on the border of two like modules can be listed.

    Returns:
        A row for each pair in which gene a is in a conserved module and gene b firmly in another,
        with the pair's `conservation`, b's correlations with both modules, and their test.

    Example:
        >>> from crossmod import cluster_species, coexpression_network
        >>> from crossmod.simulation.species import simulate_species
        >>> data = simulate_species(["a", "b"], genes=600, samples=60, false_orthologs=0.1)
        >>> networks = {name: coexpression_network(own) for name, own in data.expression.items()}
        >>> moved = diverged_orthologs(cluster_species(networks, data.orthologs), data.expression)
        >>> bool(len(moved) and (moved["module_a"] != moved["module_b"]).all())
        True
    """
    pairs = _from_conserved(result.orthologs, result.summary)
    return _diverged(pairs, result.modules, expression or {})


def _from_conserved(orthologs: pd.DataFrame, summary: pd.DataFrame) -> pd.DataFrame:
    """Give each pair in both directions, where gene a's module is shared with b's species."""
    pairs = orthologs[[*ENDS, "conservation"]]
    both = pd.concat(
        [pairs, pairs.set_axis([*ENDS[3:], *ENDS[:3], "conservation"], axis=1)], ignore_index=True
    )
    sharers = summary.dropna(subset="shared_by")
    shared = [
        (module, name)
        for module, names in zip(sharers["module"], sharers["shared_by"], strict=True)
        for name in names.split(",")
    ]
    return both[pd.MultiIndex.from_frame(both[["module_a", "species_b"]]).isin(shared)]


def _diverged(
    pairs: pd.DataFrame, modules: pd.DataFrame, expression: Mapping[str, pd.DataFrame]
) -> pd.DataFrame:
    confidence = modules.set_index(["species", "gene"])["confidence"]
    is_firm = [
        confidence.reindex(
            pd.MultiIndex.from_frame(pairs[[f"species{end}", f"gene{end}"]])
        ).to_numpy()
        >= LEAST_CONFIDENCE
        for end in ("_a", "_b")
    ]
    moved = pairs[
        is_firm[0]
        & is_firm[1]
        & (pairs["module_a"] != pairs["module_b"])
        & (pairs["conservation"] <= MOST_CONSERVATION)
    ]
    own, samples = _correlations(moved, "b", "b", modules, expression)
    ancestral, _ = _correlations(moved, "b", "a", modules, expression)
    partner, partner_samples = _correlations(moved, "a", "a", modules, expression)
    # Gene b must follow a's module less than it follows its own, and less than gene a does.
    p_values = np.fmax(
        _p_of_gap(own, samples, ancestral, samples),
        _p_of_gap(partner, partner_samples, ancestral, samples),
    )
    # The pairs were chosen on the same data, so all that could have been count as tests.
    q_values = benjamini_hochberg(np.r_[p_values, np.ones(len(pairs) - len(moved))])[: len(moved)]
    moved = moved.assign(
        own_correlation=own, ancestral_correlation=ancestral, p_value=p_values, q_value=q_values
    )
    passes = (q_values <= LEVEL) & (np.fmin(own, partner) - ancestral >= LEAST_GAP)
    is_untestable = ~moved["species_b"].isin(list(expression))
    return moved[passes | is_untestable].sort_values(["module_a", "gene_a", "gene_b"])


def _correlations(
    pairs: pd.DataFrame,
    gene_end: str,
    module_end: str,
    modules: pd.DataFrame,
    expression: Mapping[str, pd.DataFrame],
) -> tuple[Array, Array]:
    """Correlate a gene's ranks with its species' others of a module, and count the samples."""
    correlations, samples = np.full((2, len(pairs)), np.nan)
    genes = pairs[f"gene_{gene_end}"]
    for species, matrix in expression.items():
        members = modules[(modules["species"] == species) & modules["gene"].isin(matrix.index)]
        known = ((pairs[f"species_{gene_end}"] == species) & genes.isin(matrix.index)).to_numpy()
        sums = np.zeros((modules["module"].max() + 1, matrix.shape[1]))
        np.add.at(
            sums,
            members["module"].to_numpy(),
            spearman_rows(matrix.loc[members["gene"]].to_numpy()),
        )
        rows = spearman_rows(matrix.loc[genes[known]].to_numpy())
        others = sums[pairs[f"module_{module_end}"][known]]
        if gene_end == module_end:
            others = others - rows
        correlations[known], samples[known] = (unit_rows(others) * rows).sum(axis=1), rows.shape[1]
    return correlations, samples


def _p_of_gap(high: Array, high_samples: Array, low: Array, low_samples: Array) -> Array:
    """Fisher's test. Taking the two as independent errs on the safe side when modules are alike."""
    variance = sum(1 / np.maximum(count - 3, 1) for count in (high_samples, low_samples))
    gap = np.arctanh(high.clip(-0.999, 0.999)) - np.arctanh(low.clip(-0.999, 0.999))
    return ndtr(-gap / np.sqrt(variance))


def duplicated_genes(pairs: pd.DataFrame, diverged: pd.DataFrame) -> pd.DataFrame:
    fates = np.select(
        [pairs["module_a"] == pairs["module_b"], pairs.index.isin(diverged.index)],
        ["kept", "left"],
        "unclear",
    )
    family = [pairs[name] for name in ("species_a", "gene_a", "species_b")]
    is_split = [
        pd.Series(fates == fate, pairs.index).groupby(family).transform("any")
        for fate in ("kept", "left")
    ]
    return (
        pairs[ENDS]
        .assign(fate=fates)[is_split[0] & is_split[1]]
        .sort_values(["module_a", "gene_a", "fate"])
    )


def run(inputs: Inputs) -> dict[str, Any]:
    pairs = _from_conserved(inputs.table("orthologs"), inputs.table("module_summary"))
    diverged = _diverged(pairs, inputs.table("modules"), inputs.dataset.adjusted)
    moved = len(diverged.drop_duplicates(["species_b", "gene_b"]))
    findings = [
        f"{counted(moved, 'gene')} with an ortholog in a conserved module went to another module."
    ] * bool(moved)
    return {
        "diverged_orthologs": diverged,
        "duplicated_genes": duplicated_genes(pairs, diverged),
        "findings": findings,
    }


def draw_ortholog_conservation(orthologs: pd.DataFrame, diverged_orthologs: pd.DataFrame) -> Figure:
    if orthologs.empty:
        return empty_figure("No ortholog pairs")
    first, second = orthologs["module_a"], orthologs["module_b"]
    places = {
        "in one module": (first == second) & (first > 0),
        "in two modules": (first != second) & (first > 0) & (second > 0),
        "a gene in no module": (first == 0) | (second == 0),
    }
    figure = new_figure(5, 3.2)
    axes = figure.subplots()
    labels = [f"{name} ({own.sum():,})" for name, own in places.items()]
    axes.hist(
        [orthologs["conservation"][own] for own in places.values()],
        np.linspace(0, 1, 11).tolist(),
        color=[BLUE, ORANGE, GREY],
        label=labels,
    )
    axes.set(
        xlabel="Conservation",
        ylabel="Ortholog pairs",
        title=f"{counted(len(diverged_orthologs), 'pair')} listed as having changed sides",
    )
    axes.legend()
    return figure
