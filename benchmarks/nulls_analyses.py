"""The nulls of what is said about modules after they are found, each with its twin for power."""

from collections.abc import Iterator
from functools import cache

import numpy as np
import pandas as pd

import crossmod
import real_data
from claims import DRAWS, Check, draws_of
from crossmod.analyses.profiles import profile_modules
from crossmod.analyses.programmes import find_programmes
from crossmod.analyses.sample_quality import batch_effects
from crossmod.model import SHARED, Dataset, Genome, Membership
from crossmod.orthoclust.multilayer import build_multilayer
from crossmod.sets.given_conservation import judge_across_species
from crossmod.sets.given_difference import judge_across_conditions
from nulls_conditions import cluster, cut_at_random
from nulls_species import networks_of, shuffled
from real_data import Cohort
from rivals import wgcna

LEVEL = 0.05
ANY = "draws with such a call"


def _null(claim: str, data: str, outcomes: list, measure: str = ANY) -> Check:
    return Check(claim, data, measure, float(np.mean(outcomes)), "<=", LEVEL, DRAWS)


@cache
def modules_of(cancer: str) -> pd.DataFrame:
    return cluster(real_data.tcga(cancer)).modules[["module", "gene"]]


def _preserved(modules: pd.DataFrame, seed: int = 0) -> pd.DataFrame:
    female, male = real_data.mouse_liver().conditions().values()
    return crossmod.module_preservation(modules, female, male, seed, threads=1)


def _random_sets_pass(seed: int, modules: pd.DataFrame) -> float:
    genes = np.random.default_rng(seed).permutation(real_data.mouse_liver().expression.index)
    found = _preserved(modules.assign(gene=genes[: len(modules)]), seed)
    return float((found["q_value"] <= LEVEL).mean())


def preserved() -> Iterator[Check]:
    modules, data = real_data.tutorial_modules(), "female to male liver"
    passing = draws_of(_random_sets_pass, modules)
    yield _null("preserved", data, passing, "random gene sets that pass")
    share = (_preserved(modules)["q_value"] <= LEVEL).mean()
    yield Check("preserved", data, "WGCNA's modules that pass", share, ">=", 0.5)


def levels_differ(seed: int | None, modules: pd.DataFrame, cohort: Cohort) -> int:
    cut = cohort if seed is None else cut_at_random(cohort, (14, 37), seed)
    levels = crossmod.module_levels(modules, cut.expression, cut.samples)
    return levels["module"][levels["q_value"] <= LEVEL].nunique()


def switches(seed: int | None, modules: pd.DataFrame, cohort: Cohort) -> int:
    cut = cohort if seed is None else cut_at_random(cohort, (25, 26), seed)
    return len(crossmod.switching_genes(modules, cut.conditions()))


def _given_differ(seed: int | None, modules: pd.DataFrame, cohort: Cohort) -> int:
    cut = cohort if seed is None else cut_at_random(cohort, (25, 26), seed)
    sheets = dict(list(cut.samples.groupby("condition", sort=False)))
    genomes = {SHARED: Genome(cut.expression.index, {}, pd.Series(dtype=str))}
    dataset = Dataset(False, cut.conditions(), sheets, {name: [] for name in sheets}, genomes)
    summary = judge_across_conditions(modules, dataset, "pearson", seed or 0, 1)[1]
    return (summary["kind"] == "differential").sum()


def between_conditions() -> Iterator[Check]:
    """The modules are those of another cancer, as a user's own would be of other data."""
    both = real_data.tcga("lusc")
    modules = modules_of("luad")[lambda own: own["gene"].isin(both.expression.index)]
    for claim, count in {
        "level differs": levels_differ,
        "gene joins or leaves": switches,
        "own module is differential": _given_differ,
    }.items():
        calls = np.array(draws_of(count, modules, real_data.tumours("lusc"))) > 0
        yield _null(claim, "lung squamous tumours cut at random", list(calls))
        yield Check(claim, "lusc, tumour and normal", "calls", count(None, modules, both), ">=", 1)


def _given_conserved(seed: int | None, members: pd.DataFrame, networks: dict) -> int:
    orthologs = real_data.bacteria().orthologs
    genes, graph = build_multilayer(
        networks, [orthologs if seed is None else shuffled(orthologs, seed)]
    )
    summary = judge_across_species(members, genes, graph, seed or 0)[1]
    return (summary["kind"] == "conserved").sum()


def given_conserved() -> Iterator[Check]:
    claim, data = "own module is conserved", "WGCNA's modules of E. coli, in S. aureus"
    given = wgcna(real_data.ecoli())["power 6"].assign(genome="ecoli")
    networks = networks_of(real_data.bacteria())
    calls = np.array(draws_of(_given_conserved, given, networks)) > 0
    yield _null(claim, f"{data}, orthologs shuffled", list(calls))
    yield Check(claim, data, "calls", _given_conserved(None, given, networks), ">=", 1)


def _diverged(tables: dict[str, pd.DataFrame], orthologs: pd.DataFrame) -> pd.DataFrame:
    networks = {name: crossmod.coexpression_network(own, threads=1) for name, own in tables.items()}
    return crossmod.diverged_orthologs(
        crossmod.cluster_species(networks, orthologs, threads=1), tables
    )


def _halves_diverge(seed: int, cohort: Cohort) -> tuple[float, int]:
    """Two halves of one cohort are the species. A hundred genes trade their orthologs."""
    halves = cohort.most_varying(3000).halves(seed)
    tables = {name: half.expression for name, half in zip("ab", halves, strict=True)}
    genes = np.random.default_rng(seed).permutation(tables["a"].index)
    orthologs = pd.DataFrame({"a": genes, "b": np.r_[np.roll(genes[:100], 1), genes[100:]]})
    listed = _diverged(tables, orthologs)
    is_true_pair = listed["gene_a"] == listed["gene_b"]
    return is_true_pair.sum() / max(len(listed), 1), (~is_true_pair).sum()


def diverged() -> Iterator[Check]:
    claim, liver = "ortholog changed sides", real_data.mouse_liver()
    for name, cohort in {
        "breast tumours": real_data.tumours("brca"),
        "male livers": liver.where(liver.samples["condition"] == "male"),
    }.items():
        false, found = np.transpose(draws_of(_halves_diverge, cohort))
        data = f"halves of the {name}, 100 orthologs traded"
        yield _null(claim, data, list(false), "listed pairs that were not traded")
        yield Check(claim, data, "traded pairs listed", found.mean(), ">=", 1, DRAWS)


def _shuffled_calls(seed: int, eigengenes: pd.DataFrame, sheet: pd.DataFrame) -> tuple[bool, bool]:
    rng = np.random.default_rng(seed)
    apart = eigengenes.groupby("module")["eigengene"].transform(rng.permutation)
    return (
        len(batch_effects(eigengenes, {"all": sheet.apply(rng.permutation)})) > 0,
        len(find_programmes(eigengenes.assign(eigengene=apart))) > 0,
    )


def batches_and_programmes() -> Iterator[Check]:
    """The projects of the E. coli compendium stand for batches."""
    cohort = real_data.ecoli()
    modules = Membership.of(cluster(cohort).modules, ["all"])
    eigengenes = profile_modules(modules, cohort.conditions())[0]
    sheet = pd.DataFrame({"batch": cohort.samples["subject"].to_numpy()})
    batches, programmes = np.transpose(draws_of(_shuffled_calls, eigengenes, sheet))
    yield _null("follows a batch", "E. coli, projects shuffled", list(batches))
    count = len(batch_effects(eigengenes, {"all": sheet}))
    yield Check("follows a batch", "E. coli, by project", "calls", count, ">=", 1)
    yield _null("programme", "E. coli, each eigengene shuffled", list(programmes))
    yield Check("programme", "E. coli", "parts", len(find_programmes(eigengenes)), ">=", 2)
