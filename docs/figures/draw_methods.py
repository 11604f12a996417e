"""Draw the manual's pictures of how the two methods work, from simulated data."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from crossmod.report.style import BLACK, BLUE, GREY, KIND_COLOURS, ORANGE, house_style, save
from crossmod.simulation.conditions import Planted, simulate_conditions


def across_species() -> Figure:
    figure = Figure((7, 3.2))
    axes = figure.add_axes((0, 0, 1, 1), aspect="equal")
    angles = np.arange(7) * 2 * np.pi / 7 + 0.3
    ring = 0.62 * np.column_stack([np.cos(angles), np.sin(angles)])
    for centre, colour in {(0, 2): BLUE, (0, 0): BLUE, (3, 2): ORANGE, (3, 0): ORANGE}.items():
        genes = np.add(ring, centre)
        for step in (1, 2):
            axes.plot(
                *np.stack([genes, np.roll(genes, step, axis=0)]).T.swapaxes(1, 2), c=GREY, lw=0.6
            )
        axes.scatter(*genes.T, s=55, c=colour, zorder=3)
    pairs = [(0, 0, 6, 0), (0, 0, 4, 3), (3, 3, 6, 0)], [(0, 0, 5, 1), (0, 0, 3, 2), (3, 0, 4, 6)]
    for style, label, own in zip(["-", "--"], ["seen", "hidden"], pairs, strict=True):
        ends = [
            [np.add(ring[a], (top, 2)), np.add(ring[b], (bottom, 0))] for top, bottom, a, b in own
        ]
        lines = axes.plot(*np.transpose(ends), style, c=BLACK, lw=1)
        lines[0].set_label(f"orthologs, {label} in this run")
    for (x, y), text in {
        (-1.5, 2): "Species A",
        (-1.5, 0): "Species B",
        (0, -1.1): "Conserved: hidden\northologs meet again",
        (3, -1.1): "Specific: they\ndo not",
    }.items():
        axes.text(x, y, text, ha="center", va="center", size=10)
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.6))
    axes.set(xlim=(-2.1, 3.9), ylim=(-1.4, 2.8))
    axes.set_axis_off()
    return figure


def across_conditions() -> Figure:
    names = ["Liver", "Heart", "Muscle"]
    held = {"common": (names, range(30)), "differential": (names[1:], range(30, 55))}
    planted = [Planted(0.65, dict.fromkeys(where, genes)) for where, genes in held.values()]
    tables = simulate_conditions(dict.fromkeys(names, 40), planted, genes=85).expression
    figure = Figure((8, 2.6), layout="constrained")
    panels = figure.subplots(1, 3, sharey=True)
    for axes, (name, table) in zip(panels, tables.items(), strict=True):
        image = axes.imshow(np.corrcoef(table), cmap="RdBu_r", vmin=-1, vmax=1)
        axes.set(title=name, xticks=[], xlabel="Genes")
    panels[0].set_yticks([15, 42, 70], [*held, "no module"], size=10)
    for label in panels[0].get_yticklabels():
        label.set_color(KIND_COLOURS.get(label.get_text(), BLACK))
    figure.colorbar(image, label="Correlation", shrink=0.8)
    return figure


if __name__ == "__main__":
    with house_style():
        save(across_species(), [str(Path(__file__).with_name("across_species.png"))])
        path = Path(__file__).with_name("across_conditions.png")
        save(across_conditions(), [str(path)], footnote="Simulated data.")
