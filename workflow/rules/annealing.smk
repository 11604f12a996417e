# Needs a cross-species Dataset. Makes its graph, and annealing runs at any settings.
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


rule build_graph:
    """Link each species' genes where no network is given, and join the species by orthologs."""
    input:
        "<results>/{study}/work/dataset.pickle",
    output:
        networks="<results>/{study}/tables/networks.tsv",
        graph="<results>/{study}/work/graph.npz",
    log:
        "<logs>/{study}/build_graph.log",
    benchmark:
        "<logs>/{study}/build_graph.tsv"
    conda:
        "../../envs/environment.yaml"
    threads: usual_threads
    resources:
        mem_mb=scaled(700, 10),
        runtime=scaled(10, 0.1),
    params:
        study=lambda wildcards: study_of(wildcards).only("mode", "neighbors"),
        code=code("build_graph.py"),
    script:
        "../scripts/build_graph.py"


rule compile_kernels:
    """Compile the optimisers once, before single runs fan out."""
    output:
        touch("<resources>/kernels/compiled"),
    log:
        "<logs>/compile_kernels.log",
    benchmark:
        "<logs>/compile_kernels.tsv"
    priority: 1
    conda:
        "../../envs/environment.yaml"
    resources:
        mem_mb=scaled(800),
        runtime=scaled(10),
    params:
        code=code("compile_kernels.py"),
    script:
        "../scripts/compile_kernels.py"


rule anneal:
    """Minimise the cost from random starts: one run, or a batch of them."""
    input:
        graph="<results>/{study}/work/graph.npz",
        kappa=chosen_kappa,
        kernels=branch(
            lambda wildcards: runs_in_batch(wildcards) == 1, rules.compile_kernels.output
        ),
    output:
        "<results>/{study}/work/runs/{variant}/{first,[0-9]+}-{last,[0-9]+}.npz",
    log:
        "<logs>/{study}/anneal/{variant}/{first}-{last}.log",
    benchmark:
        "<logs>/{study}/anneal/{variant}/{first}-{last}.tsv"
    conda:
        "../../envs/environment.yaml"
    threads: annealing_threads
    resources:
        mem_mb=annealing_memory,
        runtime=annealing_minutes,
    params:
        settings=annealing_settings,
        code=code("anneal.py"),
    script:
        "../scripts/anneal.py"
