"""The demo's data, as the tables that a user would bring."""

import numpy as np
import pandas as pd

from crossmod.simulation.annotation import (
    simulate_go,
    simulate_interactions,
    simulate_markers,
    simulate_metagenes,
    simulate_ncrnas,
    simulate_regulators,
    simulate_similarity,
)
from crossmod.simulation.conditions import Planted, simulate_conditions
from crossmod.simulation.ontology import simulated_obo
from crossmod.simulation.species import simulate_species

CONDITIONS = ["north", "east", "south", "west"]


def simulated_species() -> dict[str, pd.DataFrame | str]:
    simulated = simulate_species(["alpha", "beta", "gamma"])
    tables = {name: rows.reset_index(names="gene") for name, rows in simulated.expression.items()}
    tables |= {"_".join(pairs.columns): pairs for pairs in simulated.orthologs}

    rng = np.random.default_rng(1)
    planted = simulated.truth.set_index("gene").groupby("species")["module"]
    modules = {str(name): own for name, own in planted}
    for name, own in modules.items():
        ncrnas, classes = simulate_ncrnas(simulated.expression[name], own, rng)
        tables[f"{name}_go"] = simulate_go(own, rng)
        tables[f"{name}_regulators"] = simulate_regulators(own, rng)
        tables[f"{name}_ncrna"] = ncrnas.reset_index()
        tables[f"{name}_classes"] = classes
    tables["metagenes"] = simulate_metagenes(tables["alpha_beta"], modules, rng)
    tables["similarity"] = simulate_similarity(tables["alpha_beta"], modules, rng)
    return {**tables, "truth": simulated.truth, "ontology": simulated_obo()}


def simulated_conditions() -> dict[str, pd.DataFrame]:
    modules = [
        Planted(0.6, dict.fromkeys(CONDITIONS, range(150))),
        Planted(0.6, dict.fromkeys(CONDITIONS[:3], range(500, 600))),
        Planted(0.7, dict.fromkeys(CONDITIONS[2:], range(1000, 1080))),
    ]
    simulated = simulate_conditions(dict.fromkeys(CONDITIONS, 30), modules, genes=2000)
    simulated.expression["west"].iloc[1000:1060] += 1.5  # most of the third module is up there
    samples = pd.DataFrame(
        [(sample, name) for name, matrix in simulated.expression.items() for sample in matrix],
        columns=["sample", "condition"],
    )
    samples = samples.join(_traits(pd.concat(simulated.expression.values(), axis=1)), on="sample")
    expression = pd.concat(simulated.expression.values(), axis=1).reset_index(names="gene")

    rng, genes = np.random.default_rng(1), expression["gene"]
    planted = simulated.truth.groupby("gene")["module"].first().reindex(genes, fill_value=0)
    symbols = genes.str.replace("gene", "SIM")
    return {
        "expression": expression,
        "samples": samples,
        "truth": simulated.truth,
        "go": simulate_go(planted, rng),
        "gene_map": pd.DataFrame({"gene": genes, "symbol": symbols}),
        "markers": simulate_markers(planted.set_axis(symbols), rng),
        "interactions": simulate_interactions(planted.set_axis(symbols), rng),
        "cohort": _second_cohort(symbols),
    }


def _traits(expression: pd.DataFrame) -> pd.DataFrame:
    """Let weight follow the first planted module, and diet nothing."""
    rng, first = np.random.default_rng(2), expression.iloc[:150].mean()
    weight = 70 + 8 * (first - first.mean()) / first.std() + rng.normal(0, 5, len(first))
    return pd.DataFrame(
        {"weight": weight.round(1), "diet": rng.choice(["lean", "rich"], len(first))}
    )


def _second_cohort(symbols: pd.Series) -> pd.DataFrame:
    """Plant the first and third module, and not the second."""
    groups = [Planted(0.5, {"donor": genes}) for genes in (range(150), range(1000, 1080))]
    cohort = simulate_conditions({"donor": 60}, groups, genes=len(symbols), seed=1)
    return cohort.expression["donor"].set_axis(pd.Index(symbols, name="symbol")).reset_index()
