"""The optimisers beside leidenalg and igraph: signed, at kappa 3, without triplets."""

import random
from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

from annealing_peers import COST, igraph_leiden, leidenalg_multiplex, plain_heat_bath, study_graph
from crossmod import cluster_species, coexpression_network
from crossmod.orthoclust.cost import cost_terms, total_cost
from crossmod.orthoclust.graph import Graph
from crossmod.orthoclust.heat_bath import sweep
from crossmod.orthoclust.level import gene_level
from crossmod.orthoclust.multilayer import build_multilayer
from crossmod.orthoclust.random_state import random_state
from crossmod.orthoclust.runs import Optimizer, anneal, compile_kernels
from crossmod.papers.data.worm_fly import read_authors_networks
from crossmod.report.style import BLUE, GREEN, ORANGE, house_style, new_figure, save
from crossmod.simulation.species import simulate_species
from harness import ROOT, Row, pinned, timed

STUDIES = ("worm_fly", "worm_fly_expression", "worm_fly_human")
SIMULATED_GENES = 15_000
DEFAULT = Optimizer().effort
RUNS_BY_EFFORT = {1: 16, 2: 16, 3: 16, 4: 16, 12: 8, 24: 6, 48: 4} | {DEFAULT: 48}
LEIDENALG, IGRAPH = "leidenalg, 2 iterations", "igraph Leiden, merged graph"
LEIDENALG_RUNS, IGRAPH_RUNS = 2, 6
# From the top of the paper's schedule to where it freezes.
TEMPERATURES = np.geomspace(3, 0.05, 8)
SWEEPS = 5


def run() -> Iterator[Row]:
    graphs = {study: study_graph(study) for study in STUDIES} | {"simulated": _simulated_graph()}
    compile_kernels()
    tables = []
    for name, graph in graphs.items():
        points = pd.DataFrame(_points(graph), columns=["method", "runs", "seconds", "cost"])
        yield from _beside(name, points, DEFAULT, LEIDENALG)
        yield from _beside(name, points, 3, LEIDENALG)
        yield from _beside(name, points, 1, IGRAPH)
        tables.append(points.assign(graph=name))
    table = pd.concat(tables)
    table.to_csv(ROOT / "benchmarks/results/cost_time.tsv", sep="\t", index=False)
    with house_style():
        save(draw(table), [str(ROOT / "benchmarks/results/cost_time.png")])
    yield _heat_bath(graphs["worm_fly"])
    yield _two_threads()


def _simulated_graph() -> Graph:
    data = simulate_species(["a", "b"], genes=SIMULATED_GENES, seed=1)
    networks = {
        name: coexpression_network(table, mode="paper") for name, table in data.expression.items()
    }
    return build_multilayer(networks, data.orthologs)[1]


def _points(graph: Graph) -> Iterator[tuple[str, int, float, float]]:
    """Give each method's number of runs, and their mean CPU time and cost."""
    for effort, runs in sorted(RUNS_BY_EFFORT.items()):
        optimizer = Optimizer(effort=effort)
        ours = timed(partial(anneal, graph, COST, optimizer, seed=0, runs=range(runs)))
        yield f"effort {effort}", runs, ours.cpu / runs, ours.result.costs.mean()

    random.seed(0)  # igraph draws from Python's generator
    multiplex = leidenalg_multiplex(graph, COST.kappa)
    for peer, peer_runs in {
        LEIDENALG: [partial(multiplex, seed) for seed in range(LEIDENALG_RUNS)],
        IGRAPH: [igraph_leiden(graph, COST.kappa)] * IGRAPH_RUNS,
    }.items():
        measured = [
            (each.cpu, total_cost(graph, COST, each.result)) for each in map(timed, peer_runs)
        ]
        seconds, cost = np.mean(measured, axis=0)
        yield peer, len(peer_runs), seconds, cost


def _beside(name: str, points: pd.DataFrame, effort: int, peer: str) -> Iterator[Row]:
    ours, theirs = points.set_index("method").loc[[f"effort {effort}", peer]].itertuples()
    task = f"multilevel on {name}, effort {effort}"
    note = f"means of {ours.runs} and {theirs.runs} runs"
    yield Row(f"{task}: one run", "CPU s", ours.seconds, peer, theirs.seconds, note)
    yield Row(f"{task}: cost", "H", ours.cost, peer, theirs.cost, "lower is better")


def draw(table: pd.DataFrame) -> Figure:
    """Plot mean cost against CPU time, a panel for each graph."""
    figure = new_figure(7.2, 5.6)
    panels = figure.subplots(2, 2, sharex=True).ravel()
    for axes, (name, points) in zip(panels, table.groupby("graph", sort=False), strict=True):
        ours = points[points["method"].str.startswith("effort")]
        axes.plot("seconds", "cost", "o-", data=ours, color=BLUE, label="crossmod, by effort")
        for point in ours.itertuples():
            axes.annotate(
                point.method.removeprefix("effort "),
                (point.seconds, point.cost),
                xytext=(-2, -10),
                ha="center",
                textcoords="offset points",
                color=BLUE,
                size=7,
            )
        for peer, marker, color in ((LEIDENALG, "s", ORANGE), (IGRAPH, "D", GREEN)):
            theirs = points[points["method"] == peer]
            axes.plot("seconds", "cost", marker, data=theirs, color=color, label=peer)
        axes.set(title=name, xscale="log")
        axes.margins(0.1)
        axes.xaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
        axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    figure.supxlabel("CPU time of one run (s)", size="medium")
    figure.supylabel("Mean cost H (lower is better)", size="medium")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=3)
    return figure


def _two_threads() -> Row:
    networks, orthologs = read_authors_networks(pinned("worm_fly_networks"))
    cluster_species(networks, orthologs, runs=2)  # compiles the consensus
    one, two = (timed(partial(cluster_species, networks, orthologs, threads=n)) for n in (1, 2))
    note = f"{one.wall:.1f} s and {two.wall:.1f} s for {len(one.result.runs)} runs and consensus"
    task = "cluster_species on worm_fly, speed-up on 2 threads"
    return Row(task, "times", one.wall / two.wall, note=note)


def _heat_bath(graph: Graph) -> Row:
    level = gene_level(graph, cost_terms(graph, COST), 1.0)
    q, order = Optimizer().labels, np.arange(level.n_nodes, dtype=np.uint32)
    rng, state = np.random.default_rng(0), random_state(0)
    labels = rng.integers(q, size=level.n_nodes, dtype=np.uint32)
    plain_labels = labels.copy()
    plain_heat_bath(level, plain_labels, q, 1.0, 0, rng)  # compiles

    ours = timed(lambda: [sweep(level, labels, order, q, t, SWEEPS, state) for t in TEMPERATURES])
    plain = timed(
        lambda: [plain_heat_bath(level, plain_labels, q, t, SWEEPS, rng) for t in TEMPERATURES]
    )
    count = SWEEPS * len(TEMPERATURES)
    costs = [total_cost(graph, COST, result) for result in (labels, plain_labels)]
    return Row(
        "heat_bath on worm_fly: one sweep",
        "CPU s",
        ours.cpu / count,
        f"plain numba loop over {q} labels",
        plain.cpu / count,
        f"mean of {count} sweeps while cooling, to H = {costs[0]:,.0f} and {costs[1]:,.0f}",
    )
