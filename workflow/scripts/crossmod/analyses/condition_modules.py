"""C3D's modules of a study's conditions."""

from typing import Any

from crossmod.analyses.declaration import C3D_KEYS, Analysis, Result
from crossmod.analyses.inputs import Inputs
from crossmod.c3d.cluster import search_conditions

ANALYSIS = Analysis(
    "Modules",
    when=lambda study: not study.across_species and "modules" not in study,
    of_modules=False,
    alone=True,
    parallel=True,
    settings=C3D_KEYS,
    tables={
        "modules": Result("Genes"),
        "module_summary": Result("Modules"),
        "candidates": Result("Tested clusters"),
    },
)
METHODS = {
    "paper": (
        "Following C3D (Xiao et al. 2014), genes were selected from the {vectors} leading vectors "
        "of a higher-order generalised singular value decomposition, at a misclassification error "
        "rate of {error_rate} (Strimmer 2008). Clusters were kept at P ≤ {max_p} in a two-step "
        "permutation test of their {sign} co-expression."
    ),
    "refined": (
        "Modules were found by crossmod's extension of C3D (Xiao et al. 2014), which is not part "
        "of the published method: sets of genes that reproduce themselves as the best correlates "
        "of their own profile were sought in all samples, and grown to a false discovery rate of "
        "{error_rate} among their genes."
    ),
}
DIFFERENCE = (
    "A module was called differential if its mean correlation differed between conditions in a "
    "permutation test over subjects, at a false discovery rate of 2% (Benjamini and Hochberg "
    "1995), and was in some condition under 70% of that in another. It was called common if it "
    "was not, and most of its genes held together in every condition."
)


def run(inputs: Inputs) -> dict[str, Any]:
    study, dataset = inputs.study, inputs.dataset
    found = search_conditions(
        dataset.matrices,
        dataset.samples,
        threads=inputs.threads,
        **study.only("mode", "seed", *C3D_KEYS),
    )
    scaling = "" if study["standardize"] else ", without scaling the genes"
    measure = (
        f"Co-expression was measured by {study['correlation'].capitalize()}'s correlation{scaling}."
    )
    sentences = ["Co-expression matrices were supplied." if study["coexpression"] else measure]
    sentences.append(
        METHODS[study["mode"]].format(**study, sign="absolute" if study["absolute"] else "signed")
    )
    if study["mode"] == "refined" and len(dataset.groups) > 1:
        sentences.append(DIFFERENCE)
    return {
        "modules": found.modules,
        "module_summary": found.summary,
        "candidates": found.candidates,
        "methods": " ".join(sentences),
    }
