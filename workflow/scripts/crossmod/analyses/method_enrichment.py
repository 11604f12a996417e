"""How many distinct modules of each method are enriched for a GO term."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from scipy import sparse

from crossmod.analyses.declaration import C3D_KEYS, Analysis, Result
from crossmod.analyses.enrichment import enrich_collections
from crossmod.analyses.inputs import Inputs
from crossmod.c3d.cluster import search_conditions
from crossmod.defaults import Options, is_go_name
from crossmod.errors import InputError
from crossmod.frames import stack
from crossmod.model import SHARED
from crossmod.report.style import BLUE, ORANGE, new_figure
from crossmod.sets.enrichment import overlap_tests
from crossmod.sets.gene_sets import GeneSets
from crossmod.sets.incidence import incidence

ANALYSIS = Analysis(
    "Other methods",
    when=lambda study: not study.across_species and study.asks("baselines") and study.has_go_sets,
    alone=True,
    parallel=True,
    needs=["baseline_modules", "baseline_methods"],
    uses=["enrichment"],
    settings=C3D_KEYS,
    tables={
        "method_enrichment": Result(
            "Enriched modules by method",
            "Each method's modules, and how many of them have a GO term.",
            {
                "modules": "All of the method's modules.",
                "distinct": "Those left without near copies (Jaccard index above 0.5).",
                "enriched": "Distinct modules with a GO term at Bonferroni 5%.",
                "enriched_share": "Enriched over distinct.",
                "shuffled": "Enriched modules when the genes are shuffled.",
            },
        ),
        "baseline_enrichment": Result("Enrichment of other methods' modules"),
    },
    figures={
        "method_enrichment": Result(
            "Enriched modules by method",
            "Each method's distinct modules, and how many have a GO term at Bonferroni 5%, beside "
            "the number that do when the genes are shuffled.",
        )
    },
)
MAX_JACCARD = 0.5
LEVEL = 0.05
SHUFFLES = 20


def run(inputs: Inputs) -> dict[str, Any]:
    study, dataset, collections = inputs.study, inputs.dataset, inputs.read("enrichment")
    methods = {"own modules" if "modules" in study else f"C3D {study['mode']}": inputs.members}
    other = other_mode(study)
    # The other mode may need more samples or conditions than the study has, and is then left out.
    with suppress(InputError):
        methods[f"C3D {other['mode']}"] = search_conditions(
            dataset.matrices, dataset.samples, threads=inputs.threads, **other
        ).modules
    found = inputs.table("baseline_modules").assign(genome=SHARED)
    baselines = {
        name: found[found["method"] == name] for name in inputs.table("baseline_methods")["method"]
    }
    go = [sets for name, sets in collections.items() if is_go_name(name)]
    enriched = {
        name: enrich_collections(own, collections, across_species=False)
        for name, own in baselines.items()
    }
    return {
        "method_enrichment": compare_methods(
            {name: own.assign(genome=SHARED) for name, own in (methods | baselines).items()},
            go,
            seed=study["seed"],
        ),
        "baseline_enrichment": stack(enriched, "method"),
    }


def other_mode(study: Options) -> dict[str, Any]:
    """Give the settings of the C3D mode that a study did not choose, generous ones for `paper`."""
    settings = study.only("seed", *ANALYSIS.settings) | {
        "standardize": True,
        "vectors": 10,
        "absolute": True,
        "max_p": 0.05,
    }
    if study["mode"] == "refined":
        return settings | {"mode": "paper", "error_rate": 0.2}
    # Of the rank correlations, the refined mode has only Spearman's.
    return settings | {
        "mode": "refined",
        "error_rate": 0.05,
        "correlation": "pearson" if study["correlation"] == "pearson" else "spearman",
    }


def compare_methods(
    methods: Mapping[str, pd.DataFrame], collections: Sequence[GeneSets], *, seed: int = 0
) -> pd.DataFrame:
    """Give a row for each method, from its rows of module and measured id."""
    rows = []
    for method, modules in methods.items():
        distinct, rng = distinct_modules(modules), np.random.default_rng(seed)
        members = [own.members(distinct) for own in collections]
        counted, enriched = distinct["module"].nunique(), _count_enriched(members, collections)
        # Permuting the genes keeps the modules' sizes and overlaps.
        shuffled = [
            _count_enriched([own[:, rng.permutation(own.shape[1])] for own in members], collections)
            for _ in range(SHUFFLES)
        ]
        rows.append(
            {
                "method": method,
                "modules": modules["module"].nunique(),
                "distinct": counted,
                "enriched": enriched,
                "enriched_share": enriched / counted if counted else np.nan,
                "shuffled": np.mean(shuffled),
            }
        )
    return pd.DataFrame(rows)


def distinct_modules(modules: pd.DataFrame) -> pd.DataFrame:
    """Going from large to small, drop each module with Jaccard above 0.5 to one that was kept."""
    labels, genes = (pd.Index(modules[column].unique()) for column in ("module", "gene"))
    members = incidence(modules["module"], modules["gene"], labels, genes).astype(np.int32)
    shared = (members @ members.T).toarray()
    sizes = shared.diagonal()
    alike = shared > MAX_JACCARD * (sizes[:, None] + sizes - shared)
    kept: list[int] = []
    for at in np.argsort(-sizes, kind="stable"):
        if not alike[at, kept].any():
            kept.append(at)
    return modules[modules["module"].isin(labels[kept])]


def _count_enriched(members: Sequence[sparse.csr_array], collections: Sequence[GeneSets]) -> int:
    """Count the modules with a term at Bonferroni's 5%, which the collections share equally."""
    enriched: set[int] = set()
    for own, collection in zip(members, collections, strict=True):
        pairs, tests = overlap_tests(own, collection.sets)
        enriched.update(pairs["module"][pairs["p_value"] * tests <= LEVEL / len(collections)])
    return len(enriched)


def draw_method_enrichment(method_enrichment: pd.DataFrame) -> Figure:
    table = method_enrichment
    figure = new_figure(7, 1.3 + 0.32 * len(table))
    axes, rows = figure.subplots(), range(len(table))
    distinct = axes.barh(rows, table["distinct"], color="#DDDDDD", label="Distinct modules")
    enriched = axes.barh(rows, table["enriched"], color=BLUE, label="GO term at Bonferroni 5%")
    (shuffled,) = axes.plot(
        table["shuffled"], rows, "D", color=ORANGE, clip_on=False, label="Same, genes shuffled"
    )
    labels = [
        f"{row.enriched} of {row.distinct} ({row.enriched_share:.0%})" if row.distinct else "none"
        for row in table.itertuples()
    ]
    axes.bar_label(distinct, labels, padding=7)
    axes.set_yticks(rows, table["method"])
    axes.set(xlabel="Modules", xlim=(0, 1.25 * max(1, table["distinct"].max())))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.invert_yaxis()
    figure.legend(handles=[distinct, enriched, shuffled], loc="outside upper center", ncols=3)
    return figure
