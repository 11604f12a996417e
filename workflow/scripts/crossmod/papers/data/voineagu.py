"""Three regions of the human brain, in autism and controls (Voineagu et al. 2011, GSE28521)."""

import pandas as pd

from crossmod.archives.geo import read_series_matrix


def tables(*, human_brain: str) -> dict[str, pd.DataFrame]:
    values, described, *_ = read_series_matrix(human_brain)
    samples = pd.DataFrame(
        {
            "sample": described["sample"],
            "condition": described["tissue (brain region)"].str.lower().str.replace(" ", "_"),
            "subject": described["title"].str.split("_").str[1],  # STATUS_DONOR_REGION
            "diagnosis": described["disease status"],
        }
    )
    return {"expression": values.reset_index(names="gene"), "samples": samples}
