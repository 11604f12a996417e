"""Recognise an expression table whose genes are in columns, which would otherwise read well."""

import re
from collections.abc import Sequence

from crossmod.errors import InputError, examples
from crossmod.io.table import Table, name_key

SAMPLES_HEADER = re.compile(r"sample(s|id|name)?")
GENES_HEADER = re.compile(r"gene|probe|symbol|feature|transcript|entrez", re.IGNORECASE)
SAMPLE_ID = re.compile(r"(GSM|[SED]R[RXS]|SAM[NED]A?|S|[Ss]ample[ _.-]?)\d+|(TCGA|GTEX)[-.].+")
GENE_ID = re.compile(r"(ENS[A-Z]*[GT]|FBgn|WBGene|ILMN_|AT\dG)\d{5,}.*|.+_at")
# Every species expresses ribosomal proteins, but a study's samples can be named like them.
GENE_ID_OR_RIBOSOMAL = re.compile(rf"{GENE_ID.pattern}|(?i:rp[ls]-?\d\d?[ab]?)")
MANY_COLUMNS = 1000


def refuse_transposed(table: Table, columns: Sequence[str]) -> None:
    """Judge by the names on both axes, and by the shape unless the header says genes."""
    corner, rows = table.header[0], table.cells[0].dropna().tolist()
    is_wide = len(columns) > len(rows)
    is_gene = (GENE_ID_OR_RIBOSOMAL if is_wide else GENE_ID).fullmatch
    remedy = "Transpose it, so that the genes are in rows."
    if is_wide and SAMPLES_HEADER.fullmatch(name_key(corner)):
        reason = f"they stand under {corner!r}"
    elif all(map(SAMPLE_ID.fullmatch, rows)) and not all(map(SAMPLE_ID.fullmatch, columns)):
        reason = f"they are named {examples(rows, 3)}"
    elif len(genes := [*filter(is_gene, columns)]) >= 10 and not any(map(is_gene, rows)):
        reason = f"its columns are named {examples(genes, 3)}"
    elif is_wide and len(columns) >= MANY_COLUMNS and not GENES_HEADER.search(corner):
        reason = f"it has {len(columns):,} columns"
        remedy += " If they are already, name the first column 'gene'."
    else:
        return
    raise InputError(
        f"{table.path}: its {len(rows):,} rows seem to be samples, since {reason}. {remedy}"
    )
