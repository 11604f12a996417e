# What the rules of ../inputs.smk call.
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
