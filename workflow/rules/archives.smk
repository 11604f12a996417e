# Needs an accession in a study file. Makes the plain tables that a user would bring.
#
# What an archive sends is kept in archives/files. Those files are no job's output, since Snakemake
# deletes the outputs of a failed job. The jobs are local, as compute nodes often have no internet.


ARCHIVE_FILES = f"{RESOURCES}/archives/files"
REQUESTS = {k: v for study in STUDIES.values() for k, v in study.archives.requests.items()}
JOINED_SHEETS = {k: v for study in STUDIES.values() for k, v in study.archives.sheets.items()}

# Jobs read the addresses from the config, not from params, so that another mirror reruns nothing.
config.update(archives=CONFIG["archives"])


rule fetch_archive:
    """Fetch a series, and give its expression table and sample sheet."""
    output:
        expression="<resources>/archives/{archive}/expression.tsv",
        samples="<resources>/archives/{archive}/samples.tsv",
        sources="<resources>/archives/{archive}/expression_sources.tsv",
    log:
        "<logs>/archives/{archive}/fetch.log",
    benchmark:
        "<logs>/archives/{archive}/fetch.tsv"
    localrule: True
    conda:
        "../../envs/environment.yaml"
    resources:
        mem_mb=scaled(2500),
        runtime=scaled(240),
    params:
        request=lambda wildcards: REQUESTS[wildcards.archive],
        files=lambda wildcards: ARCHIVE_FILES,
        code=code("fetch_archive.py"),
    script:
        "../scripts/fetch_archive.py"


rule fetch_platform:
    """Fetch the annotation of a series' probes."""
    input:
        samples="<resources>/archives/{archive}/samples.tsv",
    output:
        gene_map="<resources>/archives/{archive}/gene_map.tsv",
        sources="<resources>/archives/{archive}/gene_map_sources.tsv",
    log:
        "<logs>/archives/{archive}/platform.log",
    benchmark:
        "<logs>/archives/{archive}/platform.tsv"
    localrule: True
    conda:
        "../../envs/environment.yaml"
    resources:
        mem_mb=scaled(1000),
        runtime=scaled(30),
    params:
        request=lambda wildcards: REQUESTS[wildcards.archive],
        files=lambda wildcards: ARCHIVE_FILES,
        code=code("fetch_platform.py"),
    script:
        "../scripts/fetch_platform.py"


rule join_sample_sheets:
    """Give one sheet for conditions that are each a series."""
    input:
        lambda wildcards: list(JOINED_SHEETS[wildcards.sheet].values()),
    output:
        "<resources>/archives/sheets/{sheet}.tsv",
    log:
        "<logs>/archives/sheets/{sheet}.log",
    benchmark:
        "<logs>/archives/sheets/{sheet}.tsv"
    localrule: True
    conda:
        "../../envs/environment.yaml"
    resources:
        mem_mb=scaled(300, 20),
        runtime=scaled(10, 0.1),
    params:
        conditions=lambda wildcards: list(JOINED_SHEETS[wildcards.sheet]),
        code=code("join_sample_sheets.py"),
    script:
        "../scripts/join_sample_sheets.py"
