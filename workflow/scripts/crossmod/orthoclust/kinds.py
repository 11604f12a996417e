"""Which modules are conserved, and between which species."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from crossmod.orthoclust.consensus import number_by_size
from crossmod.orthoclust.conservation import Agreement, link_p_values, testable
from crossmod.stats.step_up import benjamini_hochberg

Array = NDArray[np.float64]
Labels = NDArray[np.int64]

LEVEL = 0.05


class Tested(NamedTuple):
    modules: Labels  # by gene; 0 is none
    p_values: Array  # by module, from 1
    q_values: Array


def judge_as_given(modules: Labels, species: NDArray[np.int32], agreement: Agreement) -> Tested:
    """Test whether any two species share each module, and leave the modules as they are."""
    parts = np.where(modules > 0, modules * (species.max() + 1) + species, 0)
    return _tested(modules, parts, _links_within(modules, parts, species, agreement), agreement)


def join_conserved_parts(
    modules: Labels, parts: Labels, species: NDArray[np.int32], agreement: Agreement, min_size: int
) -> Tested:
    """Leave the single-species `parts` of a module together only where the test bears that out."""
    links = _links_within(modules, parts, species, agreement)
    passed = links[links["p_value"] <= LEVEL]
    edges = np.ones(len(passed)), (passed["part_a"], passed["part_b"])
    joined = connected_components(coo_array(edges, (parts.max() + 1,) * 2), directed=False)[1]
    tested = _tested(number_by_size(joined[parts], min_size), parts, links, agreement)
    is_conserved = np.r_[False, tested.q_values <= LEVEL][tested.modules]
    final = np.where(is_conserved, parts.max() + tested.modules, parts * (tested.modules > 0))
    final = number_by_size(final, min_size)
    source = np.zeros(final.max() + 1, np.int64)
    source[final] = tested.modules - 1
    return Tested(final, tested.p_values[source[1:]], tested.q_values[source[1:]])


def _links_within(
    modules: Labels, parts: Labels, species: NDArray[np.int32], agreement: Agreement
) -> pd.DataFrame:
    """Give the links between parts of one module, with Bonferroni's correction for their number."""
    links = link_p_values(agreement, parts, species)
    module_of = _by_part(modules, parts)
    links = links[module_of[links["part_a"]] == module_of[links["part_b"]]]
    module = module_of[links["part_a"]]
    return links.assign(p_value=np.minimum(links["p_value"] * np.bincount(module)[module], 1))


def _tested(modules: Labels, parts: Labels, links: pd.DataFrame, agreement: Agreement) -> Tested:
    """Give each module the P of its best link, and q over all modules that could have passed."""
    module_of = _by_part(modules, parts)
    first, second = module_of[links["part_a"]], module_of[links["part_b"]]
    p_values, q_values = np.ones(modules.max() + 1), np.ones(modules.max())
    np.minimum.at(p_values, first[first == second], links["p_value"].to_numpy()[first == second])
    counted = testable(agreement, modules)
    q_values[counted] = benjamini_hochberg(p_values[1:][counted])
    return Tested(modules, p_values[1:], q_values)


def _by_part(modules: Labels, parts: Labels) -> Labels:
    module_of = np.zeros(parts.max() + 1, np.int64)
    module_of[parts] = modules
    return module_of
