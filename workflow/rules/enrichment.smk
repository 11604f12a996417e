# Needs cross-condition modules, and GO or other gene sets. Makes the tables of enrichment.


include: "enrichment_inputs.smk"


rule enrich_modules:
    """Test each module for each gene set."""
    input:
        sets=lambda wildcards: gene_set_files(gene_set_settings(wildcards)),
        matrices="<results>/{study}/work/conditions.npz",
        modules="<results>/{study}/modules.tsv",
    output:
        enrichment="<results>/{study}/tables/enrichment.tsv",
    log:
        "<logs>/{study}/enrich_modules.log",
    benchmark:
        "<logs>/{study}/enrich_modules.tsv"
    conda:
        "../../envs/environment.yaml"
    resources:
        mem_mb=scaled(800, 4),
        runtime=scaled(10, 0.1),
    params:
        study=gene_set_settings,
        code=code("enrich_modules.py"),
    script:
        "../scripts/enrich_modules.py"


rule compare_enrichment:
    """Count the GO-enriched modules of both C3D modes and of each baseline."""
    input:
        sets=lambda wildcards: gene_set_files(go_settings(wildcards)),
        matrices="<results>/{study}/work/conditions.npz",
        samples="<results>/{study}/tables/samples.tsv",
        modules="<results>/{study}/modules.tsv",
        baselines="<results>/{study}/tables/baseline_modules.tsv",
        methods="<results>/{study}/tables/baseline_methods.tsv",
    output:
        method_enrichment="<results>/{study}/tables/method_enrichment.tsv",
    log:
        "<logs>/{study}/compare_enrichment.log",
    benchmark:
        "<logs>/{study}/compare_enrichment.tsv"
    conda:
        "../../envs/environment.yaml"
    threads: threads_by_size
    resources:
        mem_mb=scaled(800, 4),
        runtime=scaled(15, 0.2),
    params:
        study=go_settings,
        settings=settings("mode", "covariates", "seed", "correlation", "coexpression"),
        code=code("compare_enrichment.py"),
    script:
        "../scripts/compare_enrichment.py"
