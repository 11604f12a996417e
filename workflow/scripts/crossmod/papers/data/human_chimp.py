"""Human and chimpanzee stem cells on their way to endoderm (Blake et al. 2018), as raw counts."""

import pandas as pd

SPECIES = ["human", "chimp"]


def tables(*, human_chimp_endoderm: str, human_chimp_samples: str) -> dict[str, pd.DataFrame]:
    described = pd.read_csv(human_chimp_samples)
    # The two files spell a few samples differently, and list them in one order.
    counts = pd.read_csv(human_chimp_endoderm, sep="\t").set_axis(
        described["Sample"].tolist(), axis=1
    )
    sheet = described.rename(columns={"Sample": "sample", "Individual": "subject", "Day": "day"})
    # Both species' reads were counted on one set of orthologous exons, under the human ids.
    made = {"orthologs": pd.DataFrame(dict.fromkeys(SPECIES, counts.index))}
    for name in SPECIES:
        made[f"{name}_samples"] = sheet.loc[sheet["Species"] == name, ["sample", "subject", "day"]]
        made[name] = counts[made[f"{name}_samples"]["sample"]].reset_index(names="gene")
    return made
