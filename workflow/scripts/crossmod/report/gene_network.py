"""A small network of named genes: on a circle, or as half a matrix if it is too dense for that."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.path import Path

from crossmod.report.style import BLACK, DARK_GREY, GREY, RED
from crossmod.report.wording import clipped

SIDE = 4.5  # inches that a network takes, names included
RADIUS = 1.25
MOST_LINES = 200


def draw_network(
    sheet: Axes, centre: tuple[float, float], nodes: pd.DataFrame, edges: pd.DataFrame
) -> None:
    """Draw `nodes` (gene, label, colour) in their order. Negative edges are orange."""
    genes = pd.Index(nodes["gene"])
    ends = np.sort([genes.get_indexer(edges[end]) for end in ("gene_a", "gene_b")], axis=0).T
    colours = [RED if weight < 0 else GREY for weight in edges["weight"]]
    draw_edges = _draw_circle if len(edges) <= MOST_LINES else _draw_matrix
    places, angles = draw_edges(sheet, np.array(centre), len(genes), ends, colours)
    faces = list(nodes["colour"])
    sheet.scatter(places[:, 0], places[:, 1], s=30, c=faces, edgecolor=BLACK, lw=0.5, zorder=2)
    for label, (x, y), angle in zip(nodes["label"], places, angles, strict=True):
        name, is_left = clipped(label, 18), np.cos(angle) < 0
        sheet.text(
            x + 0.08 * np.cos(angle),
            y - 0.08 * np.sin(angle),
            name,
            rotation=np.degrees(angle) + 180 * is_left,
            rotation_mode="anchor",
            ha="right" if is_left else "left",
            va="center",
            fontsize=min(7, 94 / len(name)),
            in_layout=False,
        )


def _draw_circle(
    sheet: Axes, centre: np.ndarray, count: int, ends: np.ndarray, colours: list[str]
) -> tuple[np.ndarray, np.ndarray]:
    """Bow the edges towards the centre, so that those of neighbours stand clear of the rim."""
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
    places = centre + RADIUS * np.column_stack([np.cos(angles), -np.sin(angles)])
    codes = [Path.MOVETO, Path.CURVE3, Path.CURVE3]
    arcs = [Path([a, 0.3 * (a + b) + 0.4 * centre, b], codes) for a, b in places[ends]]
    lines = PathCollection(arcs, facecolors="none", edgecolors=colours, lw=0.6, alpha=0.7)
    sheet.add_collection(lines, autolim=False)
    return places, angles


def _draw_matrix(
    sheet: Axes, centre: np.ndarray, count: int, ends: np.ndarray, colours: list[str]
) -> tuple[np.ndarray, np.ndarray]:
    """Put the genes on the diagonal, and fill a cell below it for each edge."""
    step = 0.9 * SIDE / count
    first = centre - (0.54 * SIDE, 0.44 * SIDE)
    square = 0.43 * np.array([(-1, -1), (-1, 1), (1, 1), (1, -1)])
    cells = first + step * (ends[:, None] + square)
    sheet.add_collection(PolyCollection(list(cells), facecolors=colours), autolim=False)
    x, y = centre
    sheet.text(x + 0.3, y - 1, "Each square is an edge", color=DARK_GREY, fontsize=7.5)
    return first + step * np.arange(count)[:, None], np.zeros(count)
