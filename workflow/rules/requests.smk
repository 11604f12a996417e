# What jobs ask of a machine or a cluster: threads, memory (MB) and time (minutes).

from contextlib import suppress
from zipfile import BadZipFile

# Tables shrink to about a quarter in these formats.
PACKED, PACKING = (".gz", ".bz2", ".xz", ".zip", ".xlsx", ".xlsm"), 4


def unpacked_mb(path):
    # Unlike input.size_mb, this leaves no warnings behind when the file does not exist yet.
    return os.path.getsize(path) / 2**20 * (PACKING if path.lower().endswith(PACKED) else 1)


def scaled(base, per_input_mb=0, per_million_pairs=0, pairs=lambda input: 0):
    """Ask for memory or time that follows the input's size and doubles on retry.

    `pairs` counts the pairs of genes of a job that holds a number for each.
    """

    def request(wildcards, input, attempt):
        size_mb = sum(map(unpacked_mb, input))
        first = base + per_input_mb * size_mb + per_million_pairs * pairs(input) / 1e6
        return int(first) * 2 ** (attempt - 1)

    return request


def threads_by_size(wildcards, input):
    # Snakemake wants a number before the input exists, and asks again once it does.
    size_mb = sum(os.path.getsize(path) for path in input if os.path.exists(path)) / 1e6
    return min(4, 1 + int(size_mb / 2))


def stored_array(path, name):
    import numpy as np  # Slow to load, and few runs need it.

    # A killed run may have left half a file, which is made again before the job starts.
    with suppress(BadZipFile, EOFError), open(path, "rb") as file:
        return np.load(file)[name].tolist()
    return []


def species_sizes(input):
    species = stored_array(input.graph, "species")
    return sorted(map(species.count, {0, 1, *species}), reverse=True)


# The caps are the methods' own limits, past which they sample or refuse.
def pairs_within_species(input):
    return min(species_sizes(input)[0], 24_000) ** 2


def pairs_across_species(input):
    first, second, *_ = species_sizes(input)
    return min(first * second, 1_200_000_000)


def pairs_within_condition(input):
    return min(len(stored_array(input.matrices, "genes0")), 25_000) ** 2
