"""The gold-standard pairs by which the kappa scan and IsoRank are judged."""

import pandas as pd

from crossmod.analyses.declaration import Analysis
from crossmod.defaults import Options
from crossmod.model import Dataset, Findings
from crossmod.read.orthologs import load_orthologs

ANALYSIS = Analysis("Metagenes", when=lambda study: study.has("metagenes"), of_modules=False)


def read(study: Options, dataset: Dataset, findings: Findings) -> list[pd.DataFrame]:
    return load_orthologs(study["metagenes"], dataset.genomes, "metagenes", findings)
