"""Each reader of input files beside its peer, in a fresh process as in a job, on one thread.

pandas, fread and the bare loop check nothing and take one layout: they show the cost of parsing.
"""

import contextlib
import gzip
import io
import shutil
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from goatools.anno.gaf_reader import GafReader

from crossmod.archives.geo import read_series_matrix
from crossmod.model import Findings
from crossmod.read.gene_map import load_genome
from crossmod.read.gmt import read_gmt
from crossmod.read.go import parse_gaf
from crossmod.read.matrix import read_expression
from crossmod.read.orthologs import load_orthologs
from harness import ROOT, Row, in_fresh_process, pinned
from r_peer import timed_in_r

Reader = Callable[[Path], Any]
PANDAS = "pandas.read_csv, no checks"
REPEATS = 2


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        yield from _expression(folder, 5_000, 24)
        yield from _expression(folder, 60_000, 500)
        yield from _orthologs(folder, 300_000)
        yield from _annotation(folder)
    yield from _gene_sets()
    yield from _series_matrix()


def _expression(folder: Path, genes: int, samples: int) -> Iterator[Row]:
    path, rng = folder / "expression.tsv", np.random.default_rng(0)
    with path.open("w") as file:
        print("gene", *(f"liver{at}" for at in range(samples)), sep="\t", file=file)
        for gene in _ids("ENSG", genes):
            file.write(f"{gene}\t")
            np.savetxt(file, rng.lognormal(2, 2, (1, samples)), "%.3f", "\t")
    read_csv = partial(pd.read_csv, sep="\t", index_col=0)
    ours = read_expression(path)[0]
    task = f"Expression table, {genes:,} x {samples}, simulated"
    time, memory = _compare(
        task, path, read_expression, PANDAS, read_csv, ours.equals(read_csv(path))
    )
    yield from (time, memory)

    script = ROOT / "benchmarks/fread_table.R"
    fread, fread_memory = timed_in_r(script, [pd.DataFrame([path])], threads=1)
    agrees = np.allclose(fread.result, [*ours.shape, ours.iloc[:, 0].sum()])
    note = "same size and first column's sum" if agrees else "THE ANSWERS DIFFER"
    yield time._replace(peer="data.table::fread", peer_value=fread.cpu, note=note)
    yield memory._replace(peer="data.table::fread", peer_value=fread_memory)


def _orthologs(folder: Path, rows: int) -> Iterator[Row]:
    path, rng = folder / "orthologs.tsv", np.random.default_rng(0)
    genes = {"human": _ids("ENSG", 30_000), "mouse": _ids("ENSMUSG", 30_000)}
    pairs = pd.DataFrame({name: rng.choice(ids, rows) for name, ids in genes.items()})
    pairs.to_csv(path, sep="\t", index=False)
    genomes = {name: load_genome(ids, None, Findings(), name) for name, ids in genes.items()}
    ours = partial(load_orthologs, genomes=genomes, source="orthologs", findings=Findings())
    peer = partial(_known_pairs, genes=genes)
    same = set(map(tuple, ours(path)[0].to_numpy())) == set(map(tuple, peer(path).to_numpy()))
    task = f"{rows:,} ortholog pairs, simulated"
    yield from _compare(task, path, ours, "pandas.read_csv, isin and drop_duplicates", peer, same)


def _annotation(folder: Path) -> Iterator[Row]:
    path = folder / "rat.gaf"  # goatools takes only an uncompressed file
    with gzip.open(pinned("rat_go")) as packed, path.open("wb") as plain:
        shutil.copyfileobj(packed, plain)
    ours = _our_gaf(path)
    theirs = [
        (row.DB_ID, row.GO_ID)
        for row in _goatools_gaf(path)
        if row.Evidence_Code != "ND" and "NOT" not in row.Qualifier
    ]
    same = theirs == list(zip(ours["gene"], ours["term"], strict=True))
    task = f"GAF of rat, {len(ours):,} annotations"
    yield from _compare(task, path, _our_gaf, "goatools GafReader", _goatools_gaf, same)


def _gene_sets() -> Iterator[Row]:
    path = pinned("human_motif_targets")
    ours = read_gmt(path)
    same = ours.groupby("term")["gene"].agg(set).to_dict() == _split_lines(path)
    task = f"GMT, {len(ours):,} memberships"
    yield from _compare(task, path, read_gmt, "a bare loop into sets", _split_lines, same)


def _series_matrix() -> Iterator[Row]:
    path = pinned("human_brain")
    read_csv = partial(pd.read_csv, sep="\t", index_col=0, comment="!")
    ours = read_series_matrix(path)[0]
    task = f"GEO series matrix GSE28521, {len(ours):,} x {ours.shape[1]}"
    yield from _compare(
        task, path, read_series_matrix, PANDAS, read_csv, ours.equals(read_csv(path))
    )


def _compare(
    task: str, path: Path, ours: Reader, name: str, peer: Reader, same: bool
) -> tuple[Row, Row]:
    (time, memory), (peer_time, peer_memory) = _measure(ours, path), _measure(peer, path)
    return (
        Row(task, "CPU s", time, name, peer_time, "same answer" if same else "THE ANSWERS DIFFER"),
        Row(f"{task}: peak memory", "MB", memory, name, peer_memory),
    )


def _measure(reader: Reader, path: Path) -> tuple[float, float]:
    runs = [in_fresh_process(_read_and_discard, reader, path) for _ in range(REPEATS)]
    return min((timing.cpu, memory) for timing, memory in runs)


def _read_and_discard(reader: Reader, path: Path) -> None:
    reader(path)


def _ids(prefix: str, count: int) -> pd.Index:
    return pd.Index([f"{prefix}{number:011}" for number in range(count)])


def _known_pairs(path: Path, genes: dict[str, pd.Index]) -> pd.DataFrame:
    pairs = pd.read_csv(path, sep="\t")
    return pairs[pairs.isin(genes).all(axis=1)].drop_duplicates(ignore_index=True)


def _our_gaf(path: Path) -> pd.DataFrame:
    return parse_gaf(path.read_bytes(), path)


def _goatools_gaf(path: Path) -> Any:
    with (
        contextlib.redirect_stdout(io.StringIO()),
        contextlib.chdir(path.parent),
    ):  # it writes a log
        return GafReader(str(path), prt=None).associations


def _split_lines(path: Path) -> dict[str, set[str]]:
    rows = (line.split("\t") for line in path.read_text().splitlines())
    return {row[0]: set(row[2:]) for row in rows}
