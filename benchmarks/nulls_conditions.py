"""The nulls of C3D's labels, each with its twin for power."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

import real_data
from claims import DRAWS, Check, draws_of
from crossmod import cluster_conditions
from crossmod.c3d.tables import ConditionModules
from crossmod.expression.quality import barely_seen
from crossmod.expression.transforms import transform
from crossmod.simulation.conditions import Planted, simulate_conditions
from real_data import Cohort
from scoring import gene_sets, jaccard, share_recurring

CANCERS = ("brca", "luad", "lusc")


def cluster(cohort: Cohort, seed: int = 0) -> ConditionModules:
    return cluster_conditions(cohort.conditions(), samples=cohort.samples, seed=seed, threads=1)


def cut_at_random(cohort: Cohort, sizes: tuple[int, ...], seed: int) -> Cohort:
    labels = np.repeat(np.arange(len(sizes)), sizes).astype(str)
    chosen = np.random.default_rng(seed).permutation(len(cohort.samples))[: len(labels)]
    return cohort._replace(samples=cohort.samples.iloc[chosen].assign(condition=labels))


def cut_differs(seed: int, cohort: Cohort, sizes: tuple[int, ...]) -> bool:
    cut = cut_at_random(cohort, sizes, seed)
    return bool((cluster(cut, seed).summary["kind"] == "differential").any())


def differential() -> Iterator[Check]:
    liver = real_data.mouse_liver()
    for name, cohort, sizes in [
        ("breast tumours", real_data.tumours("brca"), (56, 57)),
        ("breast tumours", real_data.tumours("brca"), (14, 99)),
        ("lung adenocarcinomas", real_data.tumours("luad"), (29, 29)),
        ("lung squamous tumours", real_data.tumours("lusc"), (17, 17, 17)),
        ("male livers", liver.where(liver.samples["condition"] == "male"), (14, 99)),
    ]:
        rate = np.mean(draws_of(cut_differs, cohort, sizes))
        data = f"{name} cut into {' and '.join(map(str, sizes))}"
        yield Check("differential", data, "cuts with such a module", rate, "<=", 0.05, DRAWS)
    for cancer in CANCERS:
        count = (cluster(real_data.tcga(cancer)).summary["kind"] == "differential").sum()
        yield Check("differential", f"{cancer}, tumour and normal", "such modules", count, ">=", 1)


def _falsely_common(seed: int) -> bool:
    """Plant two modules that share 3 to 12 genes in real tumours whose genes are unrelated."""
    rng = np.random.default_rng(seed)
    background, shared = unrelated_genes(real_data.tumours("luad").expression, rng), 3 + seed % 10
    conditions = {"a": background.iloc[:, :29].copy(), "b": background.iloc[:, 29:].copy()}
    for table, start in zip(conditions.values(), (0, 100 - shared), strict=True):
        table.iloc[start : start + 100] += rng.standard_normal(29) * 1.2
    found = cluster_conditions(conditions, seed=seed, threads=1)
    both = set(background.index[100 - shared : 100])
    common = found.summary["module"][found.summary["kind"] == "common"]
    modules = gene_sets(found.modules[found.modules["module"].isin(common)])
    return any(len(genes & both) < len(genes) / 2 for genes in modules)


def unrelated_genes(expression: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """Shuffle each gene's standard scores on their own, which keeps real tails and ties."""
    scores = expression.sub(expression.mean(axis=1), axis=0).div(expression.std(axis=1), axis=0)
    return pd.DataFrame(rng.permuted(scores.to_numpy(), axis=1), scores.index, scores.columns)


def planted(seed: int, count: int, samples: int, density: float) -> tuple[int, int, float]:
    """Give the members, the outsiders among them, and the planted genes' share of right kind."""
    rng, names = np.random.default_rng(seed), [f"c{at}" for at in range(count)]
    holders = [count, count, count, max(1, count // 2), max(1, count // 2), max(1, count // 3)]
    layout = [
        Planted(
            density, dict.fromkeys(rng.permutation(names)[:held], range(at * 100, at * 100 + 80))
        )
        for at, held in enumerate(holders)
    ]
    data = simulate_conditions(dict.fromkeys(names, samples), layout, genes=2000, seed=seed)
    found = cluster_conditions(data.expression, seed=seed, threads=1)
    modules, truth = gene_sets(found.modules), gene_sets(data.truth)
    kinds = ["common" if held == count else "differential" for held in holders]
    inside = right = 0
    for genes, kind in zip(modules, found.summary["kind"], strict=True):
        best = max(range(len(truth)), key=lambda at: len(genes & truth[at]))
        inside += len(genes & truth[best])
        right += len(genes & truth[best]) * (kind == kinds[best])
    total = sum(map(len, modules))
    return total, total - inside, right / sum(map(len, truth))


def members() -> Iterator[Check]:
    rate = np.mean(draws_of(_falsely_common))
    data = "two modules that share a few genes, in shuffled tumours"
    yield Check("common", data, "draws that join them as common", rate, "<=", 0.05, DRAWS)
    for count, samples in [(2, 8), (2, 20), (5, 10), (4, 30), (20, 10), (50, 8)]:
        found, outsiders, right = np.mean(draws_of(planted, count, samples, 0.6), axis=0)
        data = f"planted in {count} conditions of {samples}"
        yield Check(
            "member", data, "outsiders among members", outsiders / found, "<=", 0.075, DRAWS
        )
        if samples >= 20:
            yield Check("member", data, "planted genes of the right kind", right, ">=", 0.9, DRAWS)


def most_held(found: ConditionModules, conditions: dict[str, pd.DataFrame]) -> float:
    """Give the largest share of a module's variance, where it is present, in one sample."""
    members = found.modules.assign(held=found.modules["conditions"].str.split(",")).explode("held")
    shares = [0.0]
    for (_, name), genes in members.groupby(["module", "held"])["gene"]:
        values = conditions[name].loc[genes]
        scores = values.sub(values.mean(axis=1), axis=0).div(values.std(axis=1), axis=0).dropna()
        shares.append(np.square(np.linalg.svd(scores, full_matrices=False).Vh[0]).max())
    return max(shares)


def spiked(seed: int, subjects: int) -> bool:
    """Give one or two subjects a contaminant of 150 genes in all three of their samples."""
    rng = np.random.default_rng(seed)
    table = unrelated_genes(real_data.tumours("brca").expression.iloc[:, :60], rng)
    columns = (rng.choice(20, subjects, replace=False)[:, None] + [0, 20, 40]).ravel()
    table.iloc[:150, columns] += rng.uniform(3, 10, (150, 1))
    conditions = {str(at): table.iloc[:, 20 * at : 20 * at + 20] for at in range(3)}
    return len(cluster_conditions(conditions, seed=seed, threads=1).summary) > 0


def _unnamed_subjects(seed: int) -> bool:
    """Each gene has its own level in each subject, and the samples come in another order."""
    rng, real = np.random.default_rng(seed), real_data.tumours("brca").expression.iloc[:, :24]
    levels = unrelated_genes(real, rng)
    conditions = {
        name: (levels + 0.7 * unrelated_genes(real, rng))
        .iloc[:, rng.permutation(24)]
        .set_axis([f"{name}{at}" for at in range(24)], axis=1)
        for name in "abcd"[: 2 + seed % 3]
    }
    return len(cluster_conditions(conditions, seed=seed, threads=1).summary) > 0


def _logged_wasps(counts: pd.DataFrame) -> dict[str, pd.DataFrame]:
    tissues = real_data.wasp_counts()._replace(expression=counts).conditions()
    seen = ~np.all([barely_seen(own.to_numpy()) for own in tissues.values()], axis=0)
    logs = pd.DataFrame(
        transform(counts[seen].to_numpy(float), "log_cpm"), counts.index[seen], counts.columns
    )
    return {name: logs[own.columns] for name, own in tissues.items()}


def _sparse_noise(seed: int) -> bool:
    """Shuffle each gene's real logs within a tissue, zeros and all."""
    rng = np.random.default_rng(seed)
    conditions = {
        name: pd.DataFrame(rng.permuted(own.to_numpy(), axis=1), own.index, own.columns)
        for name, own in _logged_wasps(real_data.wasp_counts().expression).items()
    }
    return len(cluster_conditions(conditions, seed=seed, threads=1).summary) > 0


def exists() -> Iterator[Check]:
    for data, draw, arguments in [
        ("shuffled tumours, one contaminated subject", spiked, [1]),
        ("shuffled tumours, two contaminated subjects", spiked, [2]),
        ("shuffled tumours, the same subjects unnamed", _unnamed_subjects, []),
        ("shuffled wasp counts", _sparse_noise, []),
    ]:
        rate = np.mean(draws_of(draw, *arguments))
        yield Check("exists", data, "draws with a module", rate, "<=", 0.05, DRAWS)
    wasps = _logged_wasps(real_data.wasp_counts().expression)
    found = cluster_conditions(wasps)
    yield Check(
        "exists", "wasp counts", "most variance in one sample", most_held(found, wasps), "<=", 0.8
    )
    yield Check("exists", "wasp counts", "modules", len(found.summary), ">=", 1)


def recovered(seed: int, genes: int, samples: int, size: int, held: str, others: str) -> bool:
    layout = [Planted(0.6, dict.fromkeys(held, range(size)))]
    counts = dict.fromkeys(held + others, samples)
    data = simulate_conditions(counts, layout, genes=genes, seed=seed)
    modules = gene_sets(cluster_conditions(data.expression, seed=seed, threads=1).modules)
    return bool(modules) and jaccard(gene_sets(data.truth), modules).max() >= 0.8


def not_missed() -> Iterator[Check]:
    for data, shape in [
        ("a module of a third of 3,000 genes", (3000, 20, 1000, "ab", "")),
        ("150 genes in 2 conditions of 400", (150, 400, 30, "ab", "")),
        ("a module of one condition in seven", (3000, 30, 100, "a", "bcdefg")),
    ]:
        rate = np.mean(draws_of(recovered, *shape))
        yield Check("not missed", data, "draws that find it", rate, ">=", 0.95, DRAWS)


def three_cohorts() -> Cohort:
    """The first 26 tumours of each cancer."""
    parts = [real_data.tumours(cancer) for cancer in CANCERS]
    samples = [
        own.samples[:26].assign(condition=name) for name, own in zip(CANCERS, parts, strict=True)
    ]
    return Cohort(
        pd.concat([own.expression for own in parts], axis=1, join="inner"), pd.concat(samples)
    )


def _comes_back(seed: int, cohort: Cohort, modules: list[set[str]]) -> float:
    subjects = np.random.default_rng(0).permutation(cohort.samples["subject"].unique().tolist())
    rest = cohort.where(cohort.samples["subject"] != subjects[seed % len(subjects)])
    return share_recurring(modules, gene_sets(cluster(rest, seed + 1).modules))


def steady() -> Iterator[Check]:
    for name, cohort in [
        ("human brain", real_data.human_brain()),
        ("three tumour cohorts of 26", three_cohorts()),
        ("rat tissues", real_data.rat_tissues()),
    ]:
        share = np.mean(draws_of(_comes_back, cohort, gene_sets(cluster(cohort).modules)))
        yield Check(
            "steady", name, "modules back, another seed and a subject out", share, ">=", 0.85, DRAWS
        )
