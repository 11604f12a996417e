"""Time, memory and recovery at default settings, up to ten times the papers' size."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_rand_score

import crossmod
from crossmod.orthoclust.tables import SpeciesModules
from crossmod.report.style import house_style, new_figure, save
from crossmod.simulation.conditions import Planted, SimulatedConditions, simulate_conditions
from crossmod.simulation.species import SimulatedSpecies, simulate_species
from harness import Row, in_fresh_process, timed
from scoring import mean_f1

THREADS = 2
CONDITIONS = [f"c{number:02d}" for number in range(20)]


def ten_species(genes: int) -> SimulatedSpecies:
    return simulate_species([f"s{number}" for number in range(10)], genes=genes, seed=11)


def twenty_conditions(genes: int) -> SimulatedConditions:
    """Plant 30 modules, in 1 to 20 of the conditions."""
    rng = np.random.default_rng(12)
    planted = [
        Planted(0.5, dict.fromkeys(rng.choice(CONDITIONS, count, replace=False), members))
        for at, count in enumerate(np.linspace(1, 20, 30).astype(int))
        for members in [range(240 * at, 240 * at + int(rng.integers(80, 240)))]
    ]
    return simulate_conditions(dict.fromkeys(CONDITIONS, 100), planted, genes=genes, seed=12)


def rand_index(truth: pd.DataFrame, modules: pd.DataFrame) -> float:
    """Give the adjusted Rand index on the planted genes. A gene in no module is alone."""
    both = truth[truth["module"] > 0].merge(modules, on=["species", "gene"])
    found = np.where(both["module_y"] > 0, both["module_y"], -both.index)
    return float(adjusted_rand_score(both["module_x"], found))


def across_species(genes: int) -> tuple[float, str, int]:
    """Give seconds, the recovery, and the number of edges."""
    data = ten_species(genes)

    def work() -> tuple[SpeciesModules, int]:
        networks = {
            name: crossmod.coexpression_network(table, threads=THREADS)
            for name, table in data.expression.items()
        }
        found = crossmod.cluster_species(networks, data.orthologs, threads=THREADS)
        return found, sum(map(len, [*networks.values(), *data.orthologs]))

    timing = timed(work)
    found, edges = timing.result
    return timing.wall, f"ARI {rand_index(data.truth, found.modules):.3f}", edges


def across_conditions(genes: int) -> tuple[float, str, int]:
    """Give seconds, F1 and the number of genes."""
    data = twenty_conditions(genes)
    timing = timed(lambda: crossmod.cluster_conditions(data.expression, threads=THREADS))
    return timing.wall, f"F1 {mean_f1(data.truth, timing.result.modules):.3f}", genes


def draw(points: dict[str, list[tuple[int, float, float]]]) -> None:
    with house_style():
        figure = new_figure(7.5, 5)
        for column, (label, measured) in zip(figure.subplots(2, 2).T, points.items(), strict=True):
            sizes, *values = np.array(measured).T
            for axes, own, unit in zip(
                column, values, ["Seconds", "Peak memory (MB)"], strict=True
            ):
                axes.plot(
                    [0, sizes[-1] / 1000], [0, own[-1]], ":", color="grey", label="proportional"
                )
                axes.plot(sizes / 1000, own, "o-", label="measured")
                axes.set(xlabel=label, ylabel=unit, xlim=0, ylim=0)
        figure.axes[0].legend()
        save(figure, [str(Path(__file__).parent / "results/scale.png")], footnote="Simulated data.")


def run() -> Iterator[Row]:
    cases = {
        "Refined C3D: thousands of genes": [
            (f"{genes} genes x 100 x 20", across_conditions, genes)
            for genes in (7500, 15_000, 30_000, 60_000)
        ],
        "OrthoClust: thousands of edges and orthologs": [
            (f"10 species x {genes} genes", across_species, genes)
            for genes in (4250, 8500, 17_000, 34_000)
        ],
    }
    points: dict[str, list[tuple[int, float, float]]] = {label: [] for label in cases}
    for label, sizes in cases.items():
        for task, work, *arguments in sizes:
            timing, megabytes = in_fresh_process(work, *arguments)
            seconds, recovery, size = timing.result
            points[label].append((size, seconds, megabytes))
            yield Row(task, "s", seconds, note=f"{megabytes:.0f} MB, {recovery}")
    draw(points)
