"""GO similarity within and between modules (OrthoClust's Figures 4 and S2)."""

import pandas as pd
from matplotlib.figure import Figure

from crossmod.figures.style import BLACK, BLUE, ORANGE, new_figure, say_empty
from crossmod.figures.wording import p_text


def draw(go_similarity: pd.DataFrame, go_separation: pd.DataFrame) -> Figure:
    figure = new_figure(6.4, 3.4)
    panels = figure.subplots(1, 2, sharey=True)
    for axes, test in zip(panels, go_separation.itertuples(), strict=True):
        if test.modules < 2:
            say_empty(axes, f"{test.genes.capitalize()}:\nunder two annotated modules")
            continue
        own = go_similarity[go_similarity["genes"] == test.genes]
        same = own["module_a"] == own["module_b"]
        boxes = axes.boxplot(
            [own["similarity"][same], own["similarity"][~same]],
            tick_labels=[f"within\n{same.sum():,} modules", f"between\n{(~same).sum():,} pairs"],
            widths=0.55,
            patch_artist=True,
            medianprops={"color": BLACK},
            flierprops={"marker": ".", "markersize": 2, "alpha": 0.5},
        )
        for box, colour in zip(boxes["boxes"], [BLUE, ORANGE], strict=True):
            box.set(facecolor=colour, alpha=0.8)
        axes.set(title=f"{test.genes.capitalize()}: {p_text(test.p_value)}", xlabel="Gene pairs")
    panels[0].set_ylabel("Mean GO similarity")
    return figure
