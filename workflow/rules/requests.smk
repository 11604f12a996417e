# What jobs ask of a machine or a cluster: threads, memory (MB) and time (minutes).

# Tables shrink to about a quarter in these formats.
PACKED, PACKING = (".gz", ".bz2", ".xz", ".zip", ".xlsx", ".xlsm"), 4
# Single cells are summed as they are read, and never held.
STREAMED, STREAMED_SHARE = ".h5ad", 0.02


def unpacked_mb(path):
    # Unlike input.size_mb, this leaves no warnings behind when the file does not exist yet.
    name = path.lower()
    factor = PACKING if name.endswith(PACKED) else STREAMED_SHARE if name.endswith(STREAMED) else 1
    return os.path.getsize(path) / 2**20 * factor


def scaled(base, per_input_mb=0):
    """Ask for memory or time that follows the input's size and doubles on retry."""

    def request(wildcards, input, attempt):
        return int(base + per_input_mb * sum(map(unpacked_mb, input))) * 2 ** (attempt - 1)

    return request


def on_cluster():
    """Known only once the jobs are planned, so call it from an input function."""
    return workflow.remote_exec or not workflow.local_exec


def usual_threads(wildcards):
    """Snakemake lowers this to the cores that there are. On a cluster, small jobs start sooner."""
    return 4 if on_cluster() else 8
