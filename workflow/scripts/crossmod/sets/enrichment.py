"""Over-representation of gene sets in modules."""

import numpy as np
import pandas as pd
from scipy import sparse

from crossmod.stats.hypergeometric import overlap_p_value
from crossmod.stats.step_up import benjamini_hochberg

MIN_SET_SIZE = 3
MAX_FDR = 0.05


def enrich(
    members: sparse.csr_array,
    sets: sparse.csr_array,
    terms: pd.DataFrame,
    *,
    max_q: float = MAX_FDR,
) -> pd.DataFrame:
    """Test every module against every set, and list the pairs with a q-value up to `max_q`.

    `members` is modules by genes, with module 1 in row 0; `sets` is genes by the rows of `terms`.
    All the genes are the background. Benjamini and Hochberg's and Bonferroni's corrections are
    within a module, over all sets of three or more genes, whether or not they overlap it.
    """
    pairs, tests = overlap_tests(members, sets)
    # A q-value is at least its P, so larger P-values matter only by their number.
    pairs = pairs[pairs["p_value"] <= max_q].reset_index(drop=True)
    p_values, q_values = pairs["p_value"].to_numpy(), np.empty(len(pairs))
    for rows in pairs.groupby("module").indices.values():
        q_values[rows] = benjamini_hochberg(p_values[rows]) * (tests / len(rows))
    pairs = pairs.assign(
        q_value=np.minimum(1, q_values), bonferroni=np.minimum(1, p_values * tests)
    )
    found = pairs[pairs["q_value"] <= max_q].reset_index(drop=True)
    named = terms.iloc[found.pop("set")].reset_index(drop=True)
    table = pd.concat([found.pop("module"), named, found], axis=1)
    return table.sort_values(["module", "p_value", "term"], ignore_index=True)


def overlap_tests(members: sparse.csr_array, sets: sparse.csr_array) -> tuple[pd.DataFrame, int]:
    """Test each module and set (a column number) that overlap. Also count the testable sets."""
    members, sets = members.astype(bool).astype(np.int32), sets.astype(bool, copy=False)
    background, sizes = sets.shape[0], members.sum(axis=1)
    set_sizes = np.bincount(sets.indices, minlength=sets.shape[1])
    is_testable = set_sizes >= MIN_SET_SIZE
    shared = (members @ sets).tocoo()
    tested = is_testable[shared.col]
    rows, columns, overlaps = shared.row[tested], shared.col[tested], shared.data[tested]
    sizes, set_sizes = sizes[rows], set_sizes[columns]

    # Most tests repeat the three counts of another.
    limits = (background + 1,) * 3
    which, distinct = pd.factorize(np.ravel_multi_index((overlaps, sizes, set_sizes), limits))
    overlap, size, set_size = np.unravel_index(distinct, limits)
    p_values = overlap_p_value(overlap, size, set_size, background)
    pairs = {
        "module": rows + 1,
        "set": columns,
        "overlap": overlaps,
        "module_size": sizes,
        "term_size": set_sizes,
        "fold": overlaps * float(background) / sizes / set_sizes,
        "p_value": p_values[which],
    }
    return pd.DataFrame(pairs, copy=False), int(is_testable.sum())
