# Needs expression or networks, and orthologs. Makes the cross-species modules.


rule build_networks:
    """Link each gene to its most correlated partners, where no network is given."""
    input:
        given=species_files("network"),
        expression=expression_to_correlate,
        orthologs=lambda wildcards: study_of(wildcards)["orthologs"] * study_of(wildcards)["core"],
    output:
        networks="<results>/{study}/tables/networks.tsv",
    log:
        "<logs>/{study}/build_networks.log",
    benchmark:
        "<logs>/{study}/build_networks.tsv"
    conda:
        "../../envs/environment.yaml"
    threads: threads_by_size
    resources:
        mem_mb=scaled(500, 10),
        runtime=scaled(10, 0.1),
    params:
        study=species_settings("network", "neighbors"),
        code=code("build_networks.py"),
    script:
        "../scripts/build_networks.py"


rule build_graph:
    """Join the networks by their orthologs."""
    input:
        networks="<results>/{study}/tables/networks.tsv",
        orthologs=lambda wildcards: study_of(wildcards)["orthologs"],
    output:
        graph="<results>/{study}/work/graph.npz",
        genes="<results>/{study}/work/genes.tsv",
    log:
        "<logs>/{study}/build_graph.log",
    benchmark:
        "<logs>/{study}/build_graph.tsv"
    conda:
        "../../envs/environment.yaml"
    resources:
        mem_mb=scaled(500, 20),
        runtime=scaled(10, 0.1),
    params:
        settings=settings("core"),
        code=code("build_graph.py"),
    script:
        "../scripts/build_graph.py"


rule compile_kernels:
    """Compile the optimisers once, before the runs fan out."""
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
        kernels="<resources>/kernels/compiled",
    output:
        "<results>/{study}/work/runs/{variant}/{first,[0-9]+}-{last,[0-9]+}.npz",
    log:
        "<logs>/{study}/anneal/{variant}/{first}-{last}.log",
    benchmark:
        "<logs>/{study}/anneal/{variant}/{first}-{last}.tsv"
    conda:
        "../../envs/environment.yaml"
    resources:
        mem_mb=annealing_memory,
        runtime=annealing_minutes,
    params:
        settings=annealing_settings,
        code=code("anneal.py"),
    script:
        "../scripts/anneal.py"


rule find_consensus:
    """Keep together the genes that nearly all runs keep together."""
    input:
        genes="<results>/{study}/work/genes.tsv",
        batches=lambda wildcards: batches(wildcards.study),
        graph="<results>/{study}/work/graph.npz",
        kappa=chosen_kappa,
    output:
        modules="<results>/{study}/modules.tsv",
        summary="<results>/{study}/module_summary.tsv",
        runs="<results>/{study}/runs.tsv",
        coappearance="<results>/{study}/tables/coappearance.tsv",
    log:
        "<logs>/{study}/find_consensus.log",
    benchmark:
        "<logs>/{study}/find_consensus.tsv"
    wildcard_constraints:
        study=studies_by("orthoclust"),
    conda:
        "../../envs/environment.yaml"
    resources:
        mem_mb=scaled(500, 8),
        runtime=scaled(10, 0.1),
    params:
        consensus=settings("threshold", "min_size"),
        splitting=settings("max_size", "cohesion", "signed"),
        annealing=annealing_settings,
        runs=lambda wildcards: study_of(wildcards)["runs"],
        code=code("find_consensus.py"),
    script:
        "../scripts/find_consensus.py"
