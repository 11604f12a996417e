# Needs a cross-species Dataset. Makes its graph, and annealing runs at any settings.


include: "functions/annealing.smk"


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
