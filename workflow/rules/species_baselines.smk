# Needs the cross-species modules. Sets them beside single-species clustering and IsoRank.


rule compare_clusterings:
    """Cluster each species alone, and count the orthologs that clusters share."""
    input:
        modules="<results>/{study}/modules.tsv",
        graph="<results>/{study}/work/graph.npz",
        uncoupled=lambda wildcards: batches(wildcards.study, kappa=0),
        expression=lambda wildcards: (
            "<results>/{study}/work/species.npz" if species_files("expression")(wildcards) else []
        ),
    output:
        pairs="<results>/{study}/tables/ortholog_enrichment.tsv",
        summary="<results>/{study}/tables/ortholog_enrichment_summary.tsv",
    log:
        "<logs>/{study}/compare_clusterings.log",
    benchmark:
        "<logs>/{study}/compare_clusterings.tsv"
    conda:
        "../../envs/environment.yaml"
    resources:
        mem_mb=scaled(600, 6, 5, pairs_within_species),
        runtime=scaled(10, 0.5, 0.02, pairs_within_species),
    params:
        settings=settings("seed", "runs", "threshold"),
        code=code("compare_clusterings.py"),
    script:
        "../scripts/compare_clusterings.py"


rule align_networks:
    """Align two species' networks by IsoRank, and compare the alignment with the modules."""
    input:
        modules="<results>/{study}/modules.tsv",
        graph="<results>/{study}/work/graph.npz",
        batches=lambda wildcards: batches(wildcards.study),
        similarity=lambda wildcards: study_of(wildcards)["similarity"],
        metagenes=metagene_pairs,
    output:
        alignment="<results>/{study}/tables/isorank_alignment.tsv",
        summary="<results>/{study}/tables/isorank_summary.tsv",
    log:
        "<logs>/{study}/align_networks.log",
    benchmark:
        "<logs>/{study}/align_networks.tsv"
    conda:
        "../../envs/environment.yaml"
    resources:
        mem_mb=scaled(600, 20, 5, pairs_across_species),
        runtime=scaled(10, 0.5, 0.03, pairs_across_species),
    params:
        settings=settings("runs"),
        code=code("align_networks.py"),
    script:
        "../scripts/align_networks.py"
