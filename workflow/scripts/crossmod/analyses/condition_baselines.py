"""Which of a study's modules do WGCNA and DiffCoEx also find?"""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from crossmod.analyses.declaration import Analysis, Result
from crossmod.analyses.inputs import Inputs
from crossmod.frames import stack
from crossmod.report.style import BLUE, GREY, empty_figure, new_figure
from crossmod.stats.hypergeometric import overlap_p_value

ANALYSIS = Analysis(
    "Other methods",
    when=lambda study: not study.across_species and study.asks("baselines"),
    needs=["baseline_modules", "baseline_methods"],
    methods=(
        "The modules were compared with those of crossmod's implementations of WGCNA (Langfelder "
        "and Horvath 2008) and DiffCoEx (Tesson et al. 2010)."
    ),
    tables={
        "baseline_overlap": Result(
            "Best matches",
            "Each module's best match among the modules of each other method.",
            {
                "match": "That method's module with the highest Jaccard index.",
                "match_size": "Its genes.",
                "shared": "Genes in both.",
                "jaccard": "Genes in both, over genes in either.",
                "also_found": "Whether the index is 0.25 or more, at a corrected P under 0.05.",
            },
        ),
        "baseline_overlap_summary": Result("Modules also found"),
    },
    figures={
        "baseline_overlap": Result(
            "Overlap with WGCNA and DiffCoEx",
            "Each module's Jaccard index with its best match among another method's modules, "
            "against its size. A method also finds a module at an index of 0.25 or more and a "
            "corrected P under 0.05.",
        )
    },
)
LEAST_JACCARD = 0.25
LEVEL = 0.05


def run(inputs: Inputs) -> dict[str, Any]:
    tables = compare_modules(
        inputs.members, inputs.table("baseline_modules"), inputs.table("baseline_methods")
    )
    return dict(zip(ANALYSIS.tables, tables, strict=True))


def compare_modules(
    modules: pd.DataFrame, baselines: pd.DataFrame, methods: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Give each module's best match by each method, and the counts by method.

    `modules` (module, gene) may overlap. `baselines` has method, module and gene; `methods` has
    method and `genes`, the number analysed. The best match has the highest Jaccard index. It is
    `also_found` if that is 0.25 or more and its hypergeometric P is under 0.05 after Bonferroni's
    correction for all pairs of our modules and the method's.
    """
    ours = modules[["module", "gene"]].drop_duplicates()
    tables = {
        method: _best_matches(ours, baselines[baselines["method"] == method], genes)
        for method, genes in zip(methods["method"], methods["genes"], strict=True)
    }
    summary = methods.assign(
        study_modules=ours["module"].nunique(),
        also_found=[table["also_found"].sum() for table in tables.values()],
        share_also_found=[table["also_found"].mean() for table in tables.values()],
        median_jaccard=[table["jaccard"].median() for table in tables.values()],
    )
    return stack(tables, "method"), summary


def _best_matches(ours: pd.DataFrame, theirs: pd.DataFrame, genes: int) -> pd.DataFrame:
    theirs = theirs[["module", "gene"]].rename(columns={"module": "match"})
    sizes = ours.groupby("module").size().reset_index(name="size")
    match_sizes = theirs.groupby("match").size().reset_index(name="match_size")
    pairs = ours.merge(theirs).groupby(["module", "match"]).size().reset_index(name="shared")
    pairs = pairs.merge(sizes).merge(match_sizes)
    pairs["jaccard"] = pairs["shared"] / (pairs["size"] + pairs["match_size"] - pairs["shared"])
    best = pairs.sort_values("jaccard", ascending=False, kind="stable").drop_duplicates("module")

    table = sizes.merge(best, how="left").fillna({"shared": 0, "match_size": 0, "jaccard": 0})
    table = table.astype({"match": "Int64", "match_size": int, "shared": int, "jaccard": float})
    table["p_value"] = overlap_p_value(table["shared"], table["size"], table["match_size"], genes)
    significant = table["p_value"] * len(sizes) * len(match_sizes) < LEVEL
    table["also_found"] = significant & (table["jaccard"] >= LEAST_JACCARD)
    return table[
        ["module", "size", "match", "match_size", "shared", "jaccard", "p_value", "also_found"]
    ]


def draw_baseline_overlap(
    baseline_overlap: pd.DataFrame, baseline_overlap_summary: pd.DataFrame
) -> Figure:
    methods = baseline_overlap_summary.to_dict("records")
    if baseline_overlap.empty:
        return empty_figure("No module was found")
    figure = new_figure(0.6 + 2.4 * len(methods), 3.1)
    panels = figure.subplots(1, len(methods), sharex=True, sharey=True, squeeze=False)[0]
    for axes, method in zip(panels, methods, strict=True):
        rows = baseline_overlap[baseline_overlap["method"] == method["method"]]
        found, missed = rows[rows["also_found"]], rows[~rows["also_found"]]
        axes.plot(found["size"], found["jaccard"], "o", color=BLUE, label="Also found")
        axes.plot(missed["size"], missed["jaccard"], "o", color=GREY, mfc="none", label="Not found")
        axes.set_title(
            f"{method['method']}\nfinds {method['also_found']} of {method['study_modules']}\n"
            f"modules in all: {method['modules']}"
        )
        axes.set(xscale="log", xlabel="Genes in the C3D module", ylim=(-0.04, 1.04))
    sizes = baseline_overlap["size"]
    panels[0].set(xlim=(sizes.min() / 2, sizes.max() * 2), ylabel="Jaccard index of the best match")
    panels[0].xaxis.set_major_formatter("{x:,.0f}")
    panels[0].xaxis.set_major_locator(LogLocator(subs=(1, 3)))
    panels[0].minorticks_off()
    figure.legend(handles=panels[0].lines, loc="outside lower center", ncols=2)
    return figure
