"""The nulls of OrthoClust's labels, each with its twin for power."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

import real_data
from claims import DRAWS, Check, draws_of
from crossmod import cluster_species, coexpression_network
from crossmod.simulation.species import simulate_species
from scoring import gene_sets, share_recurring

Networks = dict[str, pd.DataFrame]


def networks_of(pair: real_data.SpeciesPair) -> Networks:
    return {name: coexpression_network(own.expression) for name, own in pair.species.items()}


def shuffled(orthologs: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Permute the last species' genes, which keeps the shapes of the families."""
    column = orthologs.iloc[:, -1]
    genes = column.unique().to_numpy()
    renamed = dict(zip(genes, np.random.default_rng(seed).permutation(genes), strict=True))
    return orthologs.assign(**{str(column.name): column.map(renamed)})


def count_conserved(seed: int | None, networks: Networks, orthologs: pd.DataFrame) -> int:
    """With a seed, the orthologs are shuffled."""
    pairs = orthologs if seed is None else shuffled(orthologs, seed)
    found = cluster_species(networks, pairs, seed=seed or 0, threads=1)
    return (found.summary["kind"] == "conserved").sum()


def conserved() -> Iterator[Check]:
    worm_fly, apes = real_data.worm_and_fly(), real_data.human_and_chimpanzee()
    for name, networks, orthologs in [
        ("worm and fly, the authors' networks", real_data.authors_networks(), worm_fly.orthologs),
        (
            "E. coli and S. aureus",
            networks_of(real_data.bacteria()),
            real_data.bacteria().orthologs,
        ),
        ("human and chimpanzee", networks_of(apes), apes.orthologs),
    ]:
        rate = np.mean(np.array(draws_of(count_conserved, networks, orthologs)) > 0)
        yield Check("conserved", name, "shuffles with a conserved module", rate, "<=", 0.05, DRAWS)
        found = cluster_species(networks, orthologs)
        kept = found.summary[found.summary["kind"] == "conserved"]
        yield Check("conserved", name, "conserved modules, real orthologs", len(kept), ">=", 10)
        if orthologs is apes.orthologs:
            share = kept["size"].sum() / len(found.modules)
            yield Check("conserved", name, "genes in conserved modules", share, ">=", 0.5)
        again = cluster_species(networks, orthologs, seed=1).modules
        sets = [
            gene_sets(own.assign(gene=own["species"] + own["gene"]))
            for own in (found.modules, again)
        ]
        yield Check(
            "steady",
            name,
            "modules that another seed brings back",
            share_recurring(*sets),
            ">=",
            0.85,
        )


def planted(seed: int) -> tuple[float, float]:
    """Give the share of noise genes in a module, and of planted genes in one of the right kind."""
    data = simulate_species(["a", "b"], genes=2000, background=0.5, seed=seed)
    noise = data.truth[data.truth["module"] == 0]
    # As in real tables, most of the noise genes have an ortholog too, in a module or not.
    rng, count = np.random.default_rng(seed), round(0.85 * len(noise) / 2)
    first = rng.choice(noise["gene"][noise["species"] == "a"], count, replace=False)
    second = rng.choice(noise["gene"][noise["species"] == "b"], count, replace=False)
    in_modules = data.truth.query("module > 0 and species == 'b'")["gene"]
    second[: count // 4] = rng.choice(in_modules, count // 4, replace=False)
    orthologs = [*data.orthologs, pd.DataFrame({"a": first, "b": second})]
    networks = {name: coexpression_network(own, threads=1) for name, own in data.expression.items()}
    found = cluster_species(networks, orthologs, seed=seed, threads=1)
    genes = data.truth.merge(found.modules, on=["species", "gene"], suffixes=("", "_found"))
    is_right = genes["module_found"].map(found.summary.set_index("module")["kind"]) == genes["kind"]
    is_noise = genes["module"] == 0
    return (genes["module_found"][is_noise] > 0).mean(), is_right[~is_noise].mean()


def members() -> Iterator[Check]:
    noise, right = np.mean(draws_of(planted), axis=0)
    data = "simulated species, half of the genes noise"
    yield Check("member", data, "noise genes in a module", noise, "<=", 0.1, DRAWS)
    yield Check("member", data, "planted genes of the right kind", right, ">=", 0.9, DRAWS)
