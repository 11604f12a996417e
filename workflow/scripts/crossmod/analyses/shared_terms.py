"""The GO terms that two species' parts of a module share (OrthoClust's Figure 3B)."""

from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import NDArray

from crossmod.analyses.declaration import Analysis, Result
from crossmod.analyses.enrichment import go_footnote
from crossmod.analyses.inputs import Inputs
from crossmod.report.style import BLACK, GREY, SHADES, empty_figure, new_figure
from crossmod.report.wording import LOG_P, clipped, counted, p_text
from crossmod.sets.enrichment import MIN_SET_SIZE
from crossmod.sets.gene_sets import GeneSets
from crossmod.sets.terms import with_representatives
from crossmod.stats.hypergeometric import overlap_p_value

ANALYSIS = Analysis(
    "Function",
    when=lambda study: study.across_species and study.has("go"),
    needs=["go_enrichment"],
    uses=["enrichment"],
    settings=["kappa"],
    tables={"term_overlaps": Result("Overlap of terms"), "shared_terms": Result("Shared terms")},
    figures={
        "shared_terms": Result(
            "GO terms shared by species",
            "GO terms for which two species' parts of one module are both enriched, placed so "
            "that terms of like meaning are close. Very general terms and those of other branches "
            "are left out. Terms are not independent, so the P of their overlap is too small.",
        )
    },
)
MOST_TERMS_PLACED = 120
MOST_LABELS = 16


def run(inputs: Inputs) -> dict[str, Any]:
    enrichment, go = inputs.table("go_enrichment"), inputs.read("enrichment")["go"]
    overlaps = term_overlaps(enrichment, go)
    return {
        "term_overlaps": overlaps,
        "shared_terms": shared_terms(enrichment, overlaps, go),
        "footnote": go_footnote(inputs.study),
    }


def term_overlaps(enrichment: pd.DataFrame, go: GeneSets) -> pd.DataFrame:
    """Test whether two species' parts of a module are enriched for the same terms."""
    testable = {
        name: set(go.terms["term"][(go.sets[rows] > 0).sum(axis=0) >= MIN_SET_SIZE])
        for name, rows in go.genes.groupby("genome", sort=False).indices.items()
    }
    enriched = enrichment.groupby(["module", "species"])["term"].agg(set).to_dict()
    rows = []
    for a, b in combinations(testable, 2):
        both = testable[a] & testable[b]
        for module in enrichment["module"].unique():
            first, second = (enriched.get((module, name), set()) & both for name in (a, b))
            if first and second:
                rows.append((module, a, b, len(first & second), len(first), len(second), len(both)))
    counts = ["shared", "terms_a", "terms_b", "testable"]
    table = pd.DataFrame(rows, columns=["module", "species_a", "species_b", *counts])
    table["p_value"] = overlap_p_value(*table[counts].to_numpy().T)
    return table.sort_values(["p_value", "shared"], ascending=[True, False], ignore_index=True)


def shared_terms(enrichment: pd.DataFrame, overlaps: pd.DataFrame, go: GeneSets) -> pd.DataFrame:
    """List each module's terms that two species share, placed by their semantic similarity."""
    columns = ["module", "term", "name", "namespace", "p_value", "share", "represents", "x", "y"]
    tables = []
    for module, a, b in overlaps.drop_duplicates("module").iloc[:, :3].itertuples(index=False):
        own = enrichment[(enrichment["module"] == module) & enrichment["species"].isin([a, b])]
        weaker = own.sort_values("p_value")[lambda rows: rows.duplicated("term")]
        # Terms of different namespaces have no common ancestor, so they share no space.
        weaker = weaker[weaker["namespace"] == weaker["namespace"].mode().min()]
        terms, similarity = with_representatives(weaker.head(MOST_TERMS_PLACED), go)
        if len(terms):
            x, y = _classical_scaling(1 - similarity).T
            tables.append(terms.assign(x=x, y=y)[columns])
    return pd.concat(tables) if tables else pd.DataFrame(columns=columns)


def _classical_scaling(distances: NDArray[np.float64]) -> NDArray[np.float64]:
    centring = np.eye(len(distances)) - 1 / len(distances)
    values, vectors = np.linalg.eigh(-centring @ distances**2 @ centring / 2)
    places = (vectors * np.sqrt(np.maximum(values, 0)))[:, ::-1][:, :2]
    return np.pad(places, [(0, 0), (0, 2 - places.shape[1])])


def draw_shared_terms(shared_terms: pd.DataFrame, term_overlaps: pd.DataFrame) -> Figure:
    if shared_terms.empty:
        return empty_figure("No module is enriched for the same term in two species")
    figure = new_figure(9, 4.8)
    axes = figure.subplots()
    module = shared_terms["module"].iloc[0]
    terms = shared_terms[shared_terms["module"] == module].iloc[::-1]
    test = term_overlaps[term_overlaps["module"] == module].iloc[0]
    dots = axes.scatter(
        terms["x"],
        terms["y"],
        s=20 + 600 * np.sqrt(terms["share"]),
        c=-np.log10(terms["p_value"]),
        cmap=SHADES,
        vmin=0,
        edgecolor=BLACK,
        linewidth=0.4,
        alpha=0.85,
    )
    label = f"{LOG_P} in the less enriched species; a larger circle is a more general term"
    figure.colorbar(dots, location="bottom", shrink=0.7, aspect=40, label=label)

    # Names stand in a column, in the order of their heights, so that none can overlap.
    named = terms[terms["represents"] > 0].nsmallest(MOST_LABELS, "p_value").sort_values("y")
    for height, term in zip(
        np.linspace(0, 1, len(named) + 2)[1:], named.itertuples(), strict=False
    ):
        axes.annotate(
            clipped(term.name, 64),
            (term.x, term.y),
            (1.03, height),
            textcoords="axes fraction",
            va="center",
            arrowprops={"arrowstyle": "-", "color": GREY, "linewidth": 0.5, "relpos": (0, 0.5)},
        )
    axes.margins(0.1)
    axes.set(
        xlabel="Semantic space, axis 1",
        ylabel="Semantic space, axis 2",
        title=f"Module {module}: {len(terms)} drawn of {counted(test['shared'], 'term')} shared by "
        f"{test['species_a']} and {test['species_b']} ({p_text(test['p_value'])})",
    )
    return figure
