"""Other ids of the genes and probes that the rat and human studies measure."""

import pandas as pd

from crossmod.archives.geo import read_platform
from crossmod.papers.data.lookups import combined, read_named_columns, unambiguous


def rat_genes(*, rat_ids: str, rat_orthologs: str) -> dict[str, pd.DataFrame]:
    """Reach RGD's genes and their human orthologs by Entrez id, or failing that by symbol."""
    features, rgd = read_named_columns(rat_ids), read_named_columns(rat_orthologs)
    by_entrez = features["entrez_gene"].map(_rgd_ids(rgd, "RAT_GENE_NCBI_GENE_ID"))
    found = by_entrez.fillna(features["gene_symbol"].map(_rgd_ids(rgd, "RAT_GENE_SYMBOL")))
    human = found.map(_human_symbols(rgd))
    columns = {
        "gene": features["ensembl_gene"],
        "symbol": features["gene_symbol"],
        "entrez": features["entrez_gene"],
        "rgd": found,
        "human_symbol": human.fillna(features["human_gene_symbol"]),
    }
    return {"gene_map": pd.DataFrame(columns).dropna(thresh=2).drop_duplicates()}


def rat_probes(*, rae230a_probes: str, rat_orthologs: str) -> dict[str, pd.DataFrame]:
    """Reach RGD's genes and their human orthologs from the RAE230A probe sets of a single gene.

    The Rat 230 2.0 array has these probe sets too, so they are those that all tissues share.
    """
    probes, rgd = read_platform(rae230a_probes), read_named_columns(rat_orthologs)
    probes = probes[~probes["symbol"].str.contains("///", na=False)]
    found = probes["entrez"].map(_rgd_ids(rgd, "RAT_GENE_NCBI_GENE_ID"))
    return {"gene_map": probes.assign(rgd=found, human_symbol=found.map(_human_symbols(rgd)))}


def human_genes(*, human_ids: str) -> dict[str, pd.DataFrame]:
    genes = read_named_columns(human_ids).dropna(subset="ensembl_id")
    return {"gene_map": genes[["ensembl_id", "symbol", "entrez_id"]]}


def human_probes(*, human_brain_probes: str, human_ids: str) -> dict[str, pd.DataFrame]:
    """Bring the probes' symbols up to date, and keep the former ones for older gene sets.

    A synonym is used only if it belongs to one gene and is no gene's current symbol.
    """
    probes = read_named_columns(human_brain_probes)
    genes = read_named_columns(human_ids).drop_duplicates("symbol")
    symbols, synonyms = genes["symbol"], genes["synonyms"].str.split("|").explode()
    current = combined(
        unambiguous(symbols, symbols), unambiguous(synonyms, symbols[synonyms.index])
    )
    aliases = current.index.to_series().groupby(current).agg("|".join)
    capitalized = unambiguous(current.index.to_series().str.upper(), current)  # C1ORF43
    found = probes["Gene_Symbol"].map(combined(current, capitalized))
    genes = genes.set_index("symbol")
    columns = {
        "probe": probes["Probe_ID"],
        "symbol": found,
        "entrez": found.map(genes["entrez_id"]),
        "ensembl": found.map(genes["ensembl_id"]),
        "any_symbol": found.map(aliases),
    }
    return {"gene_map": pd.DataFrame(columns).dropna(subset="symbol")}


def _rgd_ids(rgd: pd.DataFrame, column: str) -> pd.Series:
    return unambiguous(rgd[column], rgd["RAT_GENE_RGD_ID"])


def _human_symbols(rgd: pd.DataFrame) -> pd.Series:
    return unambiguous(rgd["RAT_GENE_RGD_ID"], rgd["HUMAN_ORTHOLOG_SYMBOL"])
