"""Each method's modules, and how many of them are enriched for a GO term."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from crossmod.figures.style import BLUE, ORANGE, new_figure


def draw(method_enrichment: pd.DataFrame) -> Figure:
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
