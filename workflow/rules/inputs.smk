# Needs a study's files. Makes its Dataset, its annotation and the account of both.
#
# Each file is read once. The annotation has a job of its own, so that a new GO file does not redo
# the search. Both jobs are local, so that problems reach the terminal, and the check goes before
# the search by its priority and by holding all cores.


include: "functions/inputs.smk"


rule read_dataset:
    """Read, clean and transform what the modules depend on."""
    input:
        lambda wildcards: as_inputs(STUDIES[wildcards.study].data_files),
    output:
        dataset="<results>/{study}/work/dataset.pickle",
        sizes="<results>/{study}/work/sizes.txt",
    log:
        "<logs>/{study}/read_dataset.log",
    benchmark:
        "<logs>/{study}/read_dataset.tsv"
    priority: 2
    retries: 0
    localrule: True
    conda:
        "../../envs/environment.yaml"
    threads: usual_threads
    resources:
        mem_mb=scaled(500, 8),
        runtime=scaled(10, 0.1),
    params:
        study=lambda wildcards: study_of(wildcards).of_data(),
        stamps=lambda wildcards: stamps(STUDIES[wildcards.study].data_files),
        code=code("read_dataset.py"),
    script:
        "../scripts/read_dataset.py"


rule check_inputs:
    """Read the files of every analysis, and list all their problems at once."""
    input:
        dataset=rules.read_dataset.output.dataset,
        files=lambda wildcards: as_inputs(STUDIES[wildcards.study].files),
        sources=archive_sources,
    output:
        annotation="<results>/{study}/work/annotation.pickle",
        input_summary="<results>/{study}/input_summary.tsv",
        input_details="<results>/{study}/tables/input_details.tsv",
        samples="<results>/{study}/tables/samples.tsv",
        provenance="<results>/{study}/tables/provenance.tsv",
    log:
        "<logs>/{study}/check_inputs.log",
    benchmark:
        "<logs>/{study}/check_inputs.tsv"
    priority: 2
    retries: 0
    localrule: True
    conda:
        "../../envs/environment.yaml"
    threads: lambda wildcards: 64 if readers_of(wildcards) and not on_cluster() else 1
    resources:
        mem_mb=scaled(500, 4),
        runtime=scaled(10, 0.1),
    params:
        study=lambda wildcards: study_of(wildcards).of_inputs(),
        readers=readers_of,
        addresses=addresses,
        stamps=lambda wildcards: stamps(STUDIES[wildcards.study].files),
        code=lambda wildcards: code(
            "check_inputs.py", *(f"analyses.{name}" for name in readers_of(wildcards))
        )(wildcards),
    script:
        "../scripts/check_inputs.py"
