"""The files that each module has: its GraphML, and the index of a folder of such files."""

import re
from collections import defaultdict
from functools import cache
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import pandas as pd

from crossmod.analyses.inputs import Inputs
from crossmod.model import SHARED
from crossmod.store import write_tsv

GRAPHML_TYPES = {"f": "double", "i": "long"}


def write_graphml(inputs: Inputs, genes: pd.DataFrame, edges: pd.DataFrame) -> None:
    """Two species can use one gene id, so there a node's id starts with its species."""
    members = inputs.table("modules").query("module > 0")
    species = members.get("species", pd.Series(SHARED, members.index))
    described = genes.reindex(pd.MultiIndex.from_arrays([species, members["gene"]])).set_axis(
        members.index
    )
    members = members.assign(label=described["label"], group=described["group"])

    @cache
    def node_id(species: str, gene: str) -> str:
        return quoteattr(f"{species}:{gene}" if species else gene)

    def ids(species: pd.Series, genes: pd.Series) -> list[str]:
        return list(map(node_id, species.tolist(), genes.tolist()))

    node_keys, node_data = _attributes(
        members if inputs.dataset.across_species else members.drop(columns="gene"), "node"
    )
    edge_keys, edge_data = _attributes(edges[["network", "weight"]], "edge")
    bodies = defaultdict(list)
    for module, name, data in zip(
        members["module"].tolist(), ids(species, members["gene"]), node_data, strict=True
    ):
        bodies[module].append(f"<node id={name}>{data}</node>\n")
    ends = (ids(edges[f"species{end}"], edges[f"gene{end}"]) for end in ("_a", "_b"))
    for at, (module, a, b, data) in enumerate(
        zip(edges["module"].tolist(), *ends, edge_data, strict=True)
    ):
        bodies[module].append(f'<edge id="edge{at}" source={a} target={b}>{data}</edge>\n')
    start = (
        '<?xml version="1.0" encoding="utf-8"?>\n'
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
        f'{node_keys}{edge_keys}<graph edgedefault="undirected">\n'
    )
    folder = inputs.folder / "networks"
    for module, body in bodies.items():
        (folder / f"module_{module}.graphml").write_text(
            f"{start}{''.join(body)}</graph>\n</graphml>\n", encoding="utf-8"
        )
    index_modules(folder, list(bodies), ["graphml"])


def _attributes(table: pd.DataFrame, owner: str) -> tuple[str, list[str]]:
    keys, columns = "", []
    for name, column in table.items():
        kind = GRAPHML_TYPES.get(column.dtype.kind, "string")
        keys += f'<key id="{name}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>\n'
        cells = {
            value: f'<data key="{name}">{escape(str(value))}</data>'
            for value in column.dropna().unique().tolist()
        }
        columns.append([cells.get(value, "") for value in column.tolist()])
    return keys, list(map("".join, zip(*columns, strict=True)))


def index_modules(folder: Path, modules: list[int], suffixes: list[str]) -> None:
    """List a folder's files by module, and remove ours of modules that are gone."""
    files = [(module, f"module_{module}.{suffix}") for module in modules for suffix in suffixes]
    current = {name for _, name in files}
    for path in folder.glob("module_*"):
        if (
            re.fullmatch(rf"module_\d+\.({'|'.join(suffixes)})", path.name)
            and path.name not in current
        ):
            path.unlink()
    write_tsv(pd.DataFrame(files, columns=["module", "file"]), folder / "index.tsv")
