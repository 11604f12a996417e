"""Map ncRNAs to modules by their co-expressed genes (Yan et al. 2014, and its Figure S8)."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import NDArray

from crossmod.analyses.declaration import Analysis, Result
from crossmod.analyses.inputs import Inputs, read_each
from crossmod.defaults import Options, settings_of
from crossmod.expression.correlation import unit_rows
from crossmod.expression.covariates import adjust
from crossmod.model import Dataset, Findings
from crossmod.read.ncrna import load_ncrna
from crossmod.report.style import empty_figure, heat_map, new_figure
from crossmod.report.wording import LOG_P
from crossmod.sets.incidence import label_incidence
from crossmod.stats.hypergeometric import overlap_p_value
from crossmod.stats.step_up import benjamini_hochberg

ANALYSIS = Analysis(
    "Non-coding RNAs",
    when=lambda study: study.has("ncrna_expression"),
    alone=True,
    methods=(
        "Non-coding RNAs were mapped to the modules that are rich in their co-expressed genes (P "
        "< 0.01)."
    ),
    tables={
        "ncrna_modules": Result(
            "Non-coding RNAs",
            "The modules that are rich in each ncRNA's co-expressed genes. Those genes correlate "
            "with each other, so P ranks the modules and is no test.",
            {
                "name": "The ncRNA's name.",
                "class": "Its class.",
                "neighbors": "The genes that it correlates with.",
                "overlap": "Those of them that are in the module.",
                "module_size": "The module's genes.",
            },
        ),
        "ncrna_classes": Result("Classes of ncRNA"),
        "ncrna_summary": Result("ncRNAs mapped"),
    },
    figures={
        "ncrna_classes": Result(
            "Classes of non-coding RNA",
            "The non-coding RNAs mapped to each module, by class, and the test of a class's share "
            "of a module against its share of all that were mapped. A mapping rests on "
            "co-expression alone.",
        )
    },
)
MOST_MODULES = 40
DARKEST = 6  # as -log10 P
Matrix = NDArray[np.float64]
SHUFFLES = 10
NEIGHBOR_FDR = 0.05
MAX_P = 0.01
STEPS = 10_000  # correlations count to four decimals, so that the null is a small histogram
BLOCK = 2**21  # correlations held at once


def read(
    study: Options, dataset: Dataset, findings: Findings
) -> dict[str, tuple[pd.DataFrame, pd.DataFrame]]:
    return read_each(
        study,
        dataset,
        findings,
        ["ncrna_expression"],
        lambda _path, genome, source: load_ncrna(
            settings_of(study, genome), dataset, genome, source, findings
        ),
    )


def run(inputs: Inputs) -> dict[str, Any]:
    dataset, mappings = inputs.dataset, {}
    for genome, (ncrnas, described) in inputs.read("ncrna").items():
        coding, samples = dataset.side_by_side(genome)
        if not dataset.across_species or dataset.covariates[genome]:
            # Conditions and covariates would pass for co-expression.
            nuisances = [
                *dataset.covariates[dataset.groups_of(genome)[0]],
                *["condition"] * (not dataset.across_species),
            ]
            design = samples.set_index("sample").loc[ncrnas.columns, nuisances]
            coding, ncrnas = (
                pd.DataFrame(adjust(own[design.index].to_numpy(), design), own.index, design.index)
                for own in (coding, ncrnas)
            )
        modules = inputs.membership.best_modules(genome, coding.index)
        mapping = map_ncrnas(ncrnas, coding, modules, seed=inputs.study["seed"])
        mappings[genome] = described.reset_index(names="gene").merge(mapping, on="gene")
    return {
        table: dataset.joined({genome: summarise(own) for genome, own in mappings.items()})
        for table, summarise in {
            "ncrna_modules": pd.DataFrame,
            "ncrna_classes": class_enrichment,
            "ncrna_summary": mapping_summary,
        }.items()
    }


def map_ncrnas(
    ncrnas: pd.DataFrame, coding: pd.DataFrame, modules: pd.Series, *, seed: int
) -> pd.DataFrame:
    """Give a row for each ncRNA and module rich in its neighbors, or one with module 0 if none is.

    `modules` is the species' module by gene, 0 for none. The population of the hypergeometric
    test is every gene of `coding`, in a module or not, since any of them can be a neighbor.
    """
    labels = modules.reindex(coding.index, fill_value=0).to_numpy()
    members = label_incidence(labels).T
    profiles, genes = unit_rows(ncrnas), unit_rows(coding[ncrnas.columns])
    null = null_p_values(profiles, genes, np.random.default_rng(seed))
    overlap = np.vstack([block @ members for block in neighbors(profiles, genes, null)])
    counts, sizes = overlap.sum(axis=1), np.bincount(labels)
    p_values = overlap_p_value(overlap, counts[:, None], sizes, len(labels))

    mapped = p_values < MAX_P
    mapped[:, 0] = ~mapped[:, 1:].any(axis=1)
    row, module = np.nonzero(mapped)
    table = pd.DataFrame({"gene": ncrnas.index[row], "module": module, "neighbors": counts[row]})
    tests = {"overlap": overlap[mapped], "module_size": sizes[module], "p_value": p_values[mapped]}
    tested = pd.DataFrame(tests).astype({"overlap": "Int64", "module_size": "Int64"})[module > 0]
    return table.join(tested).sort_values(["gene", "p_value"], ignore_index=True)


def null_p_values(profiles: Matrix, genes: Matrix, rng: np.random.Generator) -> Matrix:
    """Give P(r or more) at each step of r, pooled over all shuffles of all varying ncRNAs."""
    counts = np.zeros(2 * STEPS + 1, int)
    varying = profiles[profiles.any(axis=1)]
    for _ in range(SHUFFLES):
        for steps in _correlation_steps(rng.permuted(varying, axis=1), genes):
            counts += np.bincount(steps.ravel(), minlength=len(counts))
    return np.asarray((1 + counts[::-1].cumsum()[::-1]) / (1 + counts.sum()))


def neighbors(profiles: Matrix, genes: Matrix, null: Matrix) -> Iterator[NDArray[np.bool_]]:
    """Mark, for blocks of ncRNAs, the genes that pass Benjamini and Hochberg's test for each."""
    for steps in _correlation_steps(profiles, genes):
        yield benjamini_hochberg(null[steps]) < NEIGHBOR_FDR


def _correlation_steps(profiles: Matrix, genes: Matrix) -> Iterator[NDArray[np.intp]]:
    height = max(1, BLOCK // len(genes))
    for start in range(0, len(profiles), height):
        yield np.rint((profiles[start : start + height] @ genes.T + 1) * STEPS).astype(np.intp)


def class_enrichment(mapping: pd.DataFrame) -> pd.DataFrame:
    """Test each class's share of a module's ncRNAs against its share of all mapped ncRNAs.

    `mapping` has gene, class and module, for one species.
    """
    mapped = mapping[mapping["module"] > 0]
    totals = mapped.drop_duplicates("gene")["class"].value_counts().sort_index()
    sizes = mapped["module"].value_counts().sort_index()
    cells = pd.MultiIndex.from_product([sizes.index, totals.index])
    table = mapped.groupby(["module", "class"]).size().reindex(cells, fill_value=0)
    counts = table.reset_index(name="count")
    counts["in_module"] = counts["module"].map(sizes)
    counts["in_class"] = counts["class"].map(totals)
    p_values = overlap_p_value(
        counts["count"], counts["in_module"], counts["in_class"], totals.sum()
    )
    return counts.assign(p_value=p_values, fdr=benjamini_hochberg(p_values))


def mapping_summary(mapping: pd.DataFrame) -> pd.DataFrame:
    """Count the ncRNAs tested and mapped, by class."""
    ncrnas = mapping.drop_duplicates("gene").assign(mapped=lambda rows: rows["module"] > 0)
    return (
        ncrnas.groupby("class", sort=False)["mapped"].agg(tested="size", mapped="sum").reset_index()
    )


def draw_ncrna_classes(ncrna_classes: pd.DataFrame) -> Figure:
    if ncrna_classes.empty:
        return empty_figure("No ncRNA maps to a module")
    by_species = ncrna_classes.groupby(
        ncrna_classes.get("species", lambda _: "All genes"), sort=False
    )
    heights = by_species["class"].nunique() + 2.5
    width = min(MOST_MODULES, by_species["module"].nunique().max())
    figure = new_figure(2.6 + 0.3 * max(8, width), 0.8 + 0.3 * heights.sum())
    panels = figure.subplots(len(heights), squeeze=False, height_ratios=heights)[:, 0]
    for axes, (species, tests) in zip(panels, by_species, strict=True):
        best = tests.groupby("module")["p_value"].min()
        cells = tests[tests["module"].isin(best.nsmallest(MOST_MODULES).index)].set_index(
            ["class", "module"]
        )
        counts = cells["count"].unstack().astype(str).replace("0", "")
        heat_map(
            axes,
            -np.log10(cells["p_value"]).unstack(),
            vmin=0,
            vmax=DARKEST,
            annot=counts,
            fmt="",
            annot_kws={"size": 7},
            cbar=False,
        )
        cut = f" (the {MOST_MODULES} most enriched of {len(best)})" * (len(best) > MOST_MODULES)
        axes.set(title=f"{species}: ncRNAs mapped", xlabel=f"Module{cut}", ylabel="Class")
    figure.colorbar(panels[0].collections[0], ax=panels, extend="max", label=f"Enrichment, {LOG_P}")
    return figure
