# Needs a study's files. Makes input_summary.tsv, and the cleaned matrices that methods take.
#
# The check reads every file, so nothing takes its output as input: a new GO file would then redo
# the annealing. (`ancient` is no way out, as it hides the reasons to rerun of all later jobs.) It
# goes first by priority and by holding all cores, and is local so that problems reach the terminal.
# The prepare rules therefore read their own files again, and depend on no others.


rule check_inputs:
    """Read every input, and list all problems at once."""
    input:
        lambda wildcards: STUDIES[wildcards.study].files,
    output:
        summary="<results>/{study}/input_summary.tsv",
        input_details="<results>/{study}/tables/input_details.tsv",
    log:
        "<logs>/{study}/check_inputs.log",
    benchmark:
        "<logs>/{study}/check_inputs.tsv"
    priority: 2
    retries: 0
    localrule: True
    conda:
        "../../envs/environment.yaml"
    threads: (workflow.resource_settings.cores or 1) if workflow.local_exec else 1
    resources:
        mem_mb=scaled(500, 8),
        runtime=scaled(10, 0.1),
    params:
        study=input_settings,
        code=code("check_inputs.py"),
    script:
        "../scripts/check_inputs.py"


rule prepare_species:
    """Clean and transform each species' expression."""
    input:
        species_files("expression"),
    output:
        "<results>/{study}/work/species.npz",
    log:
        "<logs>/{study}/prepare_species.log",
    benchmark:
        "<logs>/{study}/prepare_species.tsv"
    conda:
        "../../envs/environment.yaml"
    resources:
        mem_mb=scaled(500, 8),
        runtime=scaled(10, 0.1),
    params:
        study=species_settings("expression", "transform", "min_expression"),
        code=code("prepare_species.py"),
    script:
        "../scripts/prepare_species.py"


rule prepare_conditions:
    """Clean and transform each condition's expression, over the genes that all share."""
    input:
        condition_files,
    output:
        matrices="<results>/{study}/work/conditions.npz",
        samples="<results>/{study}/tables/samples.tsv",
    log:
        "<logs>/{study}/prepare_conditions.log",
    benchmark:
        "<logs>/{study}/prepare_conditions.tsv"
    conda:
        "../../envs/environment.yaml"
    resources:
        mem_mb=scaled(500, 8),
        runtime=scaled(10, 0.1),
    params:
        study=settings(
            "conditions",
            "expression",
            "samples",
            "coexpression",
            "gene_ids",
            "transform",
            "min_expression",
            "top_genes",
            "mode",
        ),
        code=code("prepare_conditions.py"),
    script:
        "../scripts/prepare_conditions.py"
