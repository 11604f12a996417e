"""Figures that are laid out by hand must hold the longest names that they accept."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from matplotlib.patches import Rectangle

from crossmod.analyses.keywords import draw_keywords
from crossmod.analyses.pages import draw_page
from crossmod.report.gene_network import SIDE, draw_network
from crossmod.report.sheet import new_sheet
from crossmod.report.style import house_style, new_figure, save
from crossmod.report.wording import clipped, p_text

GENES = [f"ENSRNOG{number:011}" for number in range(40)]
NODES = pd.DataFrame({"gene": GENES, "label": GENES, "colour": "white", "group": "up"})
COMPLETE = pd.DataFrame(combinations(GENES, 2), columns=["gene_a", "gene_b"]).assign(weight=1)


@pytest.fixture(autouse=True)
def styled():
    with house_style():
        yield


def is_within(inner, outer):
    return all(outer.contains(*corner) for corner in inner.get_points())


@pytest.mark.parametrize(
    ("p_value", "text"),
    [
        (0.0001, "P = 0.0001"),
        (1, "P = 1"),
        (6.91e-9, "P = 6.9 \N{MULTIPLICATION SIGN} 10⁻⁹"),
        (0, "P ≤ 1 \N{MULTIPLICATION SIGN} 10⁻³⁰⁰"),
    ],
)
def test_p_values_are_typeset(p_value, text):
    assert p_text(p_value) == text


def test_a_long_name_keeps_its_ends():
    assert clipped("ENSRNOG00000020618", 18) == "ENSRNOG00000020618"
    assert clipped("ENSRNOG00000020618", 11) == "ENSRN…20618"
    assert clipped("positive regulation of cell cycle", 24) == "positive…cell cycle"


@pytest.mark.parametrize("edges", [0, 150, len(COMPLETE)])
def test_long_gene_names_stay_in_their_part_of_the_page(edges):
    figure, sheet = new_sheet(SIDE + 0.7, SIDE + 0.1)
    draw_network(sheet, (SIDE / 2 + 0.35, SIDE / 2 + 0.05), NODES, COMPLETE.head(edges))
    assert set(GENES) <= {text.get_text() for text in sheet.texts}
    assert all(is_within(text.get_window_extent(), figure.bbox) for text in sheet.texts)
    assert len(sheet.collections[0].get_paths()) == edges


def test_a_page_grows_with_its_terms():
    terms = pd.DataFrame({"collection": np.repeat([*"abcdefghijkl"], 5), "name": "(Jog)"})
    networks = (table.assign(network="Co-expression") for table in (NODES, COMPLETE))
    module = {"module": 1, "size": 40, "conditions": "a,b", "kind": "common"}
    page = draw_page(module, terms.assign(p_value=1e-5), *networks, pd.DataFrame())
    names = [text.get_window_extent() for text in page.axes[1].texts]
    assert len(names) == len(terms)
    assert not any(a.overlaps(b) for a, b in combinations(names, 2))


@pytest.mark.parametrize("represents", [[1] * 5, [50, 9, 3, 2, 1]])
def test_keywords_stay_in_their_box(represents):
    name = "positive regulation of nucleobase-containing compound metabolic process " * 2
    words = pd.DataFrame({"module": 1, "name": name, "namespace": "", "represents": represents})
    shares = pd.DataFrame({"module": [1], "size": 20, "ortholog_share": 0.5})
    sheet = draw_keywords(words, shares[["module", "size"]], shares).axes[0]
    (box,) = (patch for patch in sheet.patches if isinstance(patch, Rectangle))
    cloud = [text.get_window_extent() for text in sheet.texts if "regulation" in text.get_text()]
    assert len(cloud) > 1
    assert all(is_within(word, box.get_window_extent().padded(-4)) for word in cloud)
    assert not any(a.overlaps(b) for a, b in combinations(cloud, 2))


def test_a_legend_outside_is_clear_of_the_axes_and_the_footnote(tmp_path):
    figure = new_figure(2, 2)
    axes = figure.subplots()
    axes.plot([0, 1], label="a wide entry of the key")
    legend = figure.legend(loc="outside lower center")
    seen = []
    parts = [axes, legend]
    figure.canvas.mpl_connect(
        "draw_event",
        lambda _: seen.extend(part.get_tightbbox().frozen() for part in [*parts, *figure.texts]),
    )
    save(figure, [str(tmp_path / "figure.png")], footnote="Simulated data.")
    assert len(seen) == 3
    assert not any(a.overlaps(b) for a, b in combinations(seen, 2))


def test_a_name_that_no_font_has_is_spelt_out_and_draws_no_box(tmp_path):
    figure = new_figure(2, 2)
    axes = figure.subplots()
    axes.bar(["肝脏", "\U0010fffd", "<b>$x^$</b>"], [1, 2, 3])
    # A missing glyph is a warning, and warnings fail the tests.
    save(figure, [str(tmp_path / f"figure.{kind}") for kind in ("png", "pdf")])
    labels = [label.get_text() for label in axes.get_xticklabels()]
    assert labels[1:] == ["\\u10fffd", "<b>$x^$</b>"]
