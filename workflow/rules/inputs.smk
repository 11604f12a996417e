# Needs a study's files. Makes its Dataset, its annotation and the account of both.
#
# Each file is read once. The annotation has a job of its own, so that a new GO file does not redo
# the search. Both jobs are local, so that problems reach the terminal, and the check goes before
# the search by its priority and by holding all cores.
from crossmod.analyses.declaration import analyses_of, reads_files
from crossmod.fingerprint import stamp


def as_inputs(paths):
    """Snakemake takes braces for wildcards. `stamps` watches such files all the same."""
    return [path for path in paths if not re.search("[{}]", path)]


def stamps(paths):
    """Snakemake goes by dates, and would miss a file that was replaced by an older one."""
    return [stamp(path) for path in paths if not path.startswith(f"{RESOURCES}/")]


def readers_of(wildcards):
    return [name for name in analyses_of(study_of(wildcards)) if reads_files(name)]


def archive_sources(wildcards):
    files = STUDIES[wildcards.study].archives.files
    fetched = [path for path in files if Path(path).stem in ("expression", "gene_map")]
    return [path.removesuffix(".tsv") + "_sources.tsv" for path in fetched]


def addresses(wildcards):
    return {path: DOWNLOADS.get(path, {}).get("url") for path in STUDIES[wildcards.study].files}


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
