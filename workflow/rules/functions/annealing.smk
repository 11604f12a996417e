# What the rules of ../annealing.smk call.
from crossmod.analyses.batches import batch_ranges, settings_of_variant, variant_of


def batch_files(name, runs):
    """List the files of a RunSet. Analyses that ask for the same settings get the same files."""
    study = STUDIES[name].settings
    folder = f"work/runs/{variant_of(study, runs.changes)}"
    ranges = batch_ranges(study, runs, on_cluster=on_cluster())
    return result_files(name, [f"{folder}/{own[0]}-{own[-1]}.npz" for own in ranges])


def annealing_settings(wildcards):
    return settings_of_variant(study_of(wildcards), wildcards.variant)


def runs_in_batch(wildcards):
    return int(wildcards.last) - int(wildcards.first) + 1


def chosen_kappa(wildcards):
    is_chosen = annealing_settings(wildcards)["kappa"] == "auto"
    return result_files(wildcards.study, ["tables/kappa_choice.tsv"] if is_chosen else [])


def annealing_threads(wildcards):
    """A usual study has four batches. Side by side, their start-ups overlap."""
    if on_cluster():
        return 1
    return max(1, min(runs_in_batch(wildcards) // 8, -(-workflow.cores // 4)))


def annealing_memory(wildcards, input, attempt):
    threads = annealing_threads(wildcards)
    return scaled(400, 15 + 5 * threads + runs_in_batch(wildcards) / 10)(wildcards, input, attempt)


def annealing_minutes(wildcards, input, attempt):
    chosen = annealing_settings(wildcards)
    work = chosen["sweeps"] if chosen["optimizer"] == "heat_bath" else 1
    return scaled(10, 0.02 * work * runs_in_batch(wildcards))(wildcards, input, attempt)
