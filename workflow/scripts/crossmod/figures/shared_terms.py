"""The GO terms that both halves of a conserved module are enriched for (OrthoClust's Figure 3B)."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from crossmod.figures.style import BLACK, GREY, SHADES, empty_figure, new_figure
from crossmod.figures.wording import LOG_P, clipped, p_text

MOST_LABELS = 16


def draw(shared_terms: pd.DataFrame, term_overlaps: pd.DataFrame) -> Figure:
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
        title=f"Module {module}: {test['shared']} terms shared by {test['species_a']} and "
        f"{test['species_b']} ({p_text(test['p_value'])})",
    )
    return figure
