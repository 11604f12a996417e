"""Tables of gene ids, and lookups from one kind of id to another."""

import pandas as pd

from crossmod.read.table import read_table


def read_named_columns(path: str) -> pd.DataFrame:
    """Read a file with a header, as text."""
    table = read_table(path)
    return table.cells.set_axis(table.header, axis=1)


def read_columns(path: str, names: list[str], separator: str = "\t") -> pd.DataFrame:
    """Read the first columns of a file without a header, as text: `nan` is a fly gene."""
    return pd.read_csv(
        path,
        sep=separator,
        names=names,
        usecols=range(len(names)),
        dtype=str,
        comment="#",
        keep_default_na=False,
        na_values=[""],
    )


def unambiguous(keys: pd.Series, values: pd.Series) -> pd.Series:
    """Make a lookup of the keys that lead to just one value."""
    pairs = pd.DataFrame({"key": keys.to_numpy(), "value": values.to_numpy()})
    pairs = pairs.dropna().drop_duplicates().drop_duplicates("key", keep=False)
    return pairs.set_index("key")["value"]


def combined(*lookups: pd.Series) -> pd.Series:
    """Join lookups; the first to know a key decides."""
    joined = pd.concat(lookups).dropna()
    return joined[~joined.index.duplicated()]
