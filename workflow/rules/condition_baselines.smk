# Needs the conditions' matrices. Makes WGCNA's and DiffCoEx's modules, and their overlap with ours.


rule find_baseline_modules:
    """Run WGCNA, at two powers, and DiffCoEx."""
    input:
        matrices=adjusted_matrices,
    output:
        modules="<results>/{study}/tables/baseline_modules.tsv",
        methods="<results>/{study}/tables/baseline_methods.tsv",
    log:
        "<logs>/{study}/find_baseline_modules.log",
    benchmark:
        "<logs>/{study}/find_baseline_modules.tsv"
    wildcard_constraints:
        study=studies_by("c3d"),
    conda:
        "../../envs/environment.yaml"
    threads: threads_by_size
    resources:
        mem_mb=scaled(600, 4, 7, pairs_within_condition),
        runtime=scaled(10, 2, 0.1, pairs_within_condition),
    params:
        settings=settings("coexpression"),
        code=code("find_baseline_modules.py"),
    script:
        "../scripts/find_baseline_modules.py"


rule match_baseline_modules:
    """Find each module's best match among each other method's."""
    input:
        modules="<results>/{study}/modules.tsv",
        baselines=rules.find_baseline_modules.output.modules,
        methods=rules.find_baseline_modules.output.methods,
    output:
        overlap="<results>/{study}/tables/baseline_overlap.tsv",
        summary="<results>/{study}/tables/baseline_overlap_summary.tsv",
    log:
        "<logs>/{study}/match_baseline_modules.log",
    benchmark:
        "<logs>/{study}/match_baseline_modules.tsv"
    localrule: True
    conda:
        "../../envs/environment.yaml"
    resources:
        mem_mb=scaled(400, 20),
        runtime=scaled(10, 0.1),
    params:
        code=code("match_baseline_modules.py"),
    script:
        "../scripts/match_baseline_modules.py"
