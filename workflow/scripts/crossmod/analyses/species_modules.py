"""OrthoClust's modules: the consensus of the annealing runs, tested for conservation."""

from typing import Any

import pandas as pd

from crossmod.analyses.declaration import SEARCH_KEYS, Analysis, Result, RunSet, held_out
from crossmod.analyses.inputs import Inputs
from crossmod.orthoclust.coappearance import coappearance_table
from crossmod.orthoclust.kinds import LEVEL
from crossmod.orthoclust.settings import Settings
from crossmod.orthoclust.tables import SpeciesModules, summarise

ANALYSIS = Analysis(
    "Modules",
    when=lambda study: study.across_species and "modules" not in study,
    of_modules=False,
    alone=True,
    needs=["kappa_choice"],
    settings=[*SEARCH_KEYS, "neighbors"],
    runs=lambda _study: {"own": RunSet(), "held out": held_out()},
    tables={
        "modules": Result("Genes"),
        "module_summary": Result("Modules"),
        "orthologs": Result(
            "Ortholog pairs",
            "Every pair of orthologs, with the modules of its genes.",
            {
                "conservation": (
                    "From 0 to 1: the share of runs that put the two together while their "
                    "orthology was hidden."
                )
            },
        ),
        "ortholog_signal": Result(
            "Signal in the orthologs",
            "Whether the ortholog table as a whole agrees with the networks.",
            {
                "kappa": "The pull between orthologs.",
                "pairs": "Ortholog pairs.",
                "agreement": (
                    "The share of hidden pairs whose genes were put together all the same."
                ),
                "chance": "That share for random pairs.",
                "informative": "Whether P is 0.05 or less.",
            },
        ),
        "runs": Result("Annealing runs"),
        "coappearance": Result("Co-appearance"),
    },
)
BY_COUNTS = (
    "In `mode: paper`, a module is called conserved by its counts of genes. The test of "
    "conservation passes {:,} of the modules: see their q-values."
)
NO_SIGNAL = (
    "The ortholog table carries no signal: hidden orthologs end up together no more often than "
    "random pairs do ({agreement:.1%} against {chance:.1%}). Check that it pairs the right genes, "
    "and that the species' samples cover like biology."
)


def find_modules(inputs: Inputs, runs: str, hidden: str, **changes: Any) -> SpeciesModules:
    if inputs.has("kappa_choice"):
        changes["kappa"] = inputs.table("kappa_choice").query("chosen")["kappa"].iloc[0]
    settings = Settings.of(inputs.study | changes)
    return summarise(
        inputs.genes,
        inputs.graph,
        inputs.runs(runs),
        inputs.runs(hidden).labels,
        settings,
        inputs.threads,
    )


def run(inputs: Inputs) -> dict[str, Any]:
    found = find_modules(inputs, "own", "held out")
    signal = found.signal.iloc[0]
    agreement = (
        f"Orthologs that were hidden from the search shared a module in {signal['agreement']:.0%} "
        f"of the runs, against {signal['chance']:.0%} by chance."
    )
    warnings = [] if signal["informative"] else [NO_SIGNAL.format_map(signal)]
    if inputs.study["mode"] == "paper":
        warnings.append(BY_COUNTS.format((found.summary["q_value"] <= LEVEL).sum()))
    return {
        "modules": found.modules,
        "module_summary": found.summary,
        "orthologs": found.orthologs,
        "ortholog_signal": found.signal,
        "runs": found.runs,
        "coappearance": coappearance_table(found.modules, found.labels),
        "findings": [agreement] if signal["informative"] else [],
        "warnings": warnings,
        "methods": " ".join([network_methods(inputs), *_search_methods(inputs, signal)]),
    }


def network_methods(inputs: Inputs) -> str:
    study, given = inputs.study, list(inputs.dataset.networks)
    built = ", ".join(name for name in inputs.dataset.groups if name not in given)
    count = (
        "fewest that connect the network of the"
        if study["neighbors"] == "auto"
        else study["neighbors"]
    )
    how = {
        "paper": (
            f"each gene was linked to the {count} genes of largest absolute Pearson correlation "
            "with it"
        ),
        "refined": (
            "two genes were linked if each was among the other's most correlated after the "
            "samples were whitened, and their correlation was beyond chance"
        ),
    }
    sentences = [f"In {built}, {how[study['mode']]}."] if built else []
    return " ".join(
        [*sentences, f"For {', '.join(given)}, a network was supplied."] if given else sentences
    )


def _search_methods(inputs: Inputs, signal: pd.Series) -> list[str]:
    study = inputs.study
    optimiser = {
        "heat_bath": f"heat-bath annealing ({study['sweeps']} sweeps at each temperature)",
        "multilevel": (
            f"multilevel annealing ({study['effort']} cycles), in place of the published heat bath"
        ),
    }
    sentences = {
        (
            "The networks were clustered together by minimising the "
            f"{'signed' if study['signed'] else 'unsigned'} cost of OrthoClust (Yan et al. 2014) "
            f"at a resolution of {study['resolution']:g}, with orthologs coupled by κ = "
            f"{signal['kappa']:g}."
        ): True,
        "The cost included the term for one-to-one triplets of orthologs.": study["triplets"]
        and len(inputs.graph.triplets),
        f"It was minimised in {study['runs']} runs of {optimiser[study['optimizer']]}.": True,
        (
            f"Genes were joined if they shared a label in more than {100 * study['threshold']:g}% "
            f"of the runs, and modules of {study['min_size']} genes or more were kept."
        ): True,
        (
            "As additions of crossmod's, the resolution was raised with the size of each network, "
            "and each gene was then placed by its own species' edges."
        ): study["mode"] == "refined",
        (
            f"A module was split where its parts shared less than {100 * study['cohesion']:g}% of "
            "the links expected by chance."
        ): study["cohesion"],
        (
            f"Modules of more than {study.get('max_size')} genes were clustered again on their own."
        ): "max_size" in study,
        (
            "Conservation was tested in further runs that each hid half of the ortholog families, "
            "by whether hidden orthologs shared a label more often than random pairs, with the "
            "false discovery rate controlled at 5% (Benjamini and Hochberg 1995)."
        ): True,
        (
            "A module was called conserved by its numbers of genes in the species, whatever that "
            "test showed."
        ): study["mode"] == "paper",
    }
    return [sentence for sentence, applies in sentences.items() if applies]
