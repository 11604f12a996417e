# Needs resources/sources.yaml, or a URL in a study file. Makes the file, checked.


include: "functions/downloads.smk"


URLS = {path: {"url": url} for study in STUDIES.values() for path, url in study.urls.items()}
DOWNLOADS = URLS | {pinned(name): source for name, source in load_sources().items()}


rule download:
    """Fetch one file, from CROSSMOD_MIRROR if it is there."""
    output:
        f"{RESOURCES}/{{download}}",
    log:
        "<logs>/{download}.log",
    wildcard_constraints:
        download="|".join(re.escape(path.removeprefix(f"{RESOURCES}/")) for path in DOWNLOADS),
    localrule: True
    conda:
        "../../envs/environment.yaml"
    params:
        url=lambda wildcards, output: addresses_of(DOWNLOADS[output[0]]),
        sha256=lambda wildcards, output: DOWNLOADS[output[0]].get("sha256"),
        locks=lambda wildcards: f"{RESOURCES}/hosts",
    script:
        "../scripts/download.py"
