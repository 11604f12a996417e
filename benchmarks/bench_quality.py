"""Both methods' modules at their defaults beside WGCNA's, FastICA's and Leiden's."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd

import real_data as data
from crossmod.analyses import enrichment
from crossmod.analyses.method_enrichment import compare_methods
from crossmod.defaults import Options
from crossmod.model import SHARED, Dataset, Findings
from crossmod.read.gene_map import load_genome
from crossmod.report.style import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    PURPLE,
    house_style,
    new_figure,
    save,
    seaborn,
)
from crossmod.sets.gene_sets import GeneSets
from harness import Row, pinned
from real_data import Cohort, SpeciesPair, prepared_path
from rivals import OF_ONE_SPECIES, Found, orthoclust
from scoring import coherence, gene_sets, hidden_agreement, regulon_score, share_recurring

# Of the animals' genes, as users of WGCNA choose them.
MOST_GENES = 10_000
COLOURS = {"OrthoClust": BLUE, "C3D": GREEN, "WGCNA": ORANGE, "FastICA": PURPLE, "Leiden": GREY}
REGULONS, ENRICHED, RECURRING = (
    "regulon score",
    "enriched modules above shuffled",
    "share recurring in the other half",
)
COHERENCE, HIDDEN = "coherence above random genes", "hidden orthologs matched above chance"


def annotation(name: str, genes: pd.Index) -> list[GeneSets]:
    """GO for every animal, and Reactome's pathways where they can be matched."""
    study, gene_map = Options(ontology=str(pinned("go_ontology"))), None
    process = {"go_process": str(pinned("human_go_process"))}
    if name in ("worm", "fly"):
        study["go"] = prepared_path("worm_fly_annotation", f"{name}_go")
    elif name == "rat":
        study |= {
            "go": str(pinned("rat_go")),
            "gene_sets": {"pathways": str(pinned("rat_pathways"))},
        }
    else:
        study["gene_sets"] = process | (
            {"pathways": str(pinned("human_pathways"))} if name == "brain" else {}
        )
    if dataset := {"rat": "rat_genes", "brain": "human_probes", "liver": "mouse_liver"}.get(name):
        gene_map = prepared_path(dataset, "gene_map")
    with Findings() as findings:
        empty = Dataset(
            False, {}, {}, {}, {SHARED: load_genome(genes, gene_map, findings, "gene_map")}
        )
        return list(enrichment.read(study, empty, findings).values())


def with_partner(pair: SpeciesPair, name: str) -> Callable[[Cohort], Found]:
    def find(cohort: Cohort) -> Found:
        tables = {other: own.expression for other, own in pair.species.items()}
        return {"defaults": orthoclust(tables | {name: cohort.expression}, pair.orthologs)[name]}

    return find


def by_layers(cohort: Cohort) -> Found:
    """With no second species at hand, the conditions stand for species, and the first is scored."""
    layers = cohort.adjusted()
    return {
        "defaults": orthoclust(
            layers, pd.DataFrame(dict.fromkeys(layers, cohort.expression.index))
        )[next(iter(layers))]
    }


def against_regulons() -> Iterator[Row]:
    pair = data.bacteria()
    for name, cohort in pair.species.items():
        for method, find in {"OrthoClust": with_partner(pair, name), **OF_ONE_SPECIES}.items():
            scores = {
                setting: regulon_score(own, data.regulons(name), cohort.expression.index)
                for setting, own in find(cohort).items()
            }
            best = max(scores, key=scores.__getitem__)
            yield Row(f"{name} | {method}", REGULONS, round(scores[best], 3), note=best)


def in_animals() -> Iterator[Row]:
    pair = data.worm_and_fly()
    pair = pair._replace(
        species={name: own.most_varying(MOST_GENES) for name, own in pair.species.items()}
    )
    cohorts = pair.species | {
        "rat": data.rat_tissues(),
        "brain": data.human_brain(),
        "liver": data.mouse_liver(),
        "TCGA breast": data.tcga("brca"),
        "TCGA lung": data.tcga("lusc"),
    }
    for name, whole in cohorts.items():
        cohort = whole.most_varying(MOST_GENES)
        sets = annotation(name, cohort.expression.index)
        methods = {
            "OrthoClust": with_partner(pair, name) if name in pair.species else by_layers,
            **OF_ONE_SPECIES,
        }
        for method, find in methods.items():
            found = {setting: own.assign(genome=SHARED) for setting, own in find(cohort).items()}
            counts = compare_methods(found, sets).set_index("method")
            best = (counts["enriched"] - counts["shuffled"]).idxmax()
            first, second = (gene_sets(find(half)[best]) for half in cohort.halves())
            task, note = (
                f"{name} | {method}",
                f"{best}; {counts['distinct'][best]} distinct modules",
            )
            yield Row(
                task,
                ENRICHED,
                round(counts["enriched"][best] - counts["shuffled"][best], 1),
                note=note,
            )
            yield Row(task, COHERENCE, round(coherence(found[best], sets), 2))
            yield Row(
                task,
                RECURRING,
                round((share_recurring(first, second) + share_recurring(second, first)) / 2, 3),
            )


def on_hidden_orthologs() -> Iterator[Row]:
    for label, pair in {"bacteria": data.bacteria(), "worm and fly": data.worm_and_fly()}.items():
        species = {name: own.most_varying(MOST_GENES) for name, own in pair.species.items()}
        # One-to-one pairs, so that no paralog gives a hidden pair away.
        pairs = pair.orthologs[
            ~pair.orthologs.apply(lambda own: own.duplicated(keep=False)).any(axis=1)
        ]
        for name, own in species.items():
            pairs = pairs[pairs[name].isin(own.expression.index)]
        seen, hidden = pairs.iloc[::2], pairs.iloc[1::2]
        found = {
            "OrthoClust": [
                orthoclust({name: own.expression for name, own in species.items()}, seen)
            ]
        }
        for method, find in OF_ONE_SPECIES.items():
            by_species = {name: find(own) for name, own in species.items()}
            found[method] = [
                dict(zip(species, each, strict=True))
                for each in zip(*(own.values() for own in by_species.values()), strict=True)
            ]
        for method, settings in found.items():
            yield Row(
                f"{label} | {method}",
                HIDDEN,
                round(max(hidden_agreement(own, seen, hidden) for own in settings), 3),
            )


def value_of_a_partner() -> Iterator[Row]:
    """Score a species with few samples beside a whole partner, coupled and not."""
    pair = data.bacteria()
    for name, cohort in pair.species.items():
        for count in (12, 25, 50, len(cohort.samples)):
            scores = []
            for seed in range(5 if count < len(cohort.samples) else 1):
                few = cohort.expression.sample(count, axis=1, random_state=seed)
                tables = {other: own.expression for other, own in pair.species.items()} | {
                    name: few
                }
                scores.append(
                    [
                        regulon_score(
                            orthoclust(tables, pair.orthologs, kappa=kappa)[name],
                            data.regulons(name),
                            few.index,
                        )
                        for kappa in (3, 0)
                    ]
                )
            coupled, alone = np.mean(scores, axis=0).round(4)
            yield Row(f"{name}, {count} samples, with a partner", "score", coupled, "alone", alone)


def largest_modules() -> Iterator[Row]:
    for pair in (data.worm_and_fly(), data.human_and_chimpanzee()):
        tables = {name: own.expression for name, own in pair.species.items()}
        for name, own in orthoclust(tables, pair.orthologs).items():
            yield Row(
                f"{name}, the largest module",
                "of its genes",
                round(own["module"].value_counts().max() / len(tables[name]), 3),
            )


def draw(rows: list[Row]) -> None:
    table = pd.DataFrame(rows)
    table[["data", "method"]] = table["task"].str.split(" | ", regex=False, expand=True)
    with house_style():
        figure = new_figure(11, 6.4)
        panels = figure.subplot_mosaic(
            [
                [REGULONS, ENRICHED, ENRICHED, ENRICHED],
                [HIDDEN, RECURRING, RECURRING, RECURRING],
                [".", COHERENCE, COHERENCE, COHERENCE],
            ]
        )
        for measure, axes in panels.items():
            seaborn().barplot(
                table[table["unit"] == measure],
                x="data",
                y="ours",
                hue="method",
                palette=COLOURS,
                saturation=1,
                ax=axes,
            )
            axes.set(title=measure.capitalize(), xlabel="", ylabel="")
            key = axes.get_legend_handles_labels()
            axes.get_legend().remove()
        figure.legend(*key, loc="lower left", bbox_to_anchor=(0.06, 0.08), fontsize=10)
        save(figure, [str(Path(__file__).parent / "results/quality.png")])


def run() -> Iterator[Row]:
    rows = []
    for measure in (against_regulons, in_animals, on_hidden_orthologs):
        for row in measure():
            rows.append(row)
            yield row
    draw(rows)
    yield from value_of_a_partner()
    yield from largest_modules()
