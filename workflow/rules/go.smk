# Needs GO annotation and cross-species modules. Makes their enrichment, keywords and GO similarity.


rule propagate_go:
    """Give each gene its terms and all their ancestors."""
    input:
        genes="<results>/{study}/work/genes.tsv",
        annotation=species_files("go"),
        ontology=lambda wildcards: study_of(wildcards)["ontology"],
    output:
        annotated="<results>/{study}/work/go.npz",
        ancestors="<results>/{study}/work/go_ancestors.npz",
        terms="<results>/{study}/work/go_terms.tsv",
    log:
        "<logs>/{study}/propagate_go.log",
    benchmark:
        "<logs>/{study}/propagate_go.tsv"
    conda:
        "../../envs/environment.yaml"
    resources:
        mem_mb=scaled(800, 10),
        runtime=scaled(10, 0.1),
    params:
        study=species_settings("go"),
        code=code("propagate_go.py"),
    script:
        "../scripts/propagate_go.py"


rule describe_by_go:
    """Test each module for GO terms, and compare similarity within and between modules."""
    input:
        annotated="<results>/{study}/work/go.npz",
        ancestors="<results>/{study}/work/go_ancestors.npz",
        terms="<results>/{study}/work/go_terms.tsv",
        modules="<results>/{study}/modules.tsv",
        graph="<results>/{study}/work/graph.npz",
    output:
        go_enrichment="<results>/{study}/tables/go_enrichment.tsv",
        term_overlaps="<results>/{study}/tables/term_overlaps.tsv",
        shared_terms="<results>/{study}/tables/shared_terms.tsv",
        keywords="<results>/{study}/tables/keywords.tsv",
        ortholog_shares="<results>/{study}/tables/ortholog_shares.tsv",
        go_similarity="<results>/{study}/tables/go_similarity.tsv",
        go_separation="<results>/{study}/tables/go_separation.tsv",
    log:
        "<logs>/{study}/describe_by_go.log",
    benchmark:
        "<logs>/{study}/describe_by_go.tsv"
    conda:
        "../../envs/environment.yaml"
    resources:
        mem_mb=scaled(800, 40),
        runtime=scaled(10, 0.1),
    params:
        code=code("describe_by_go.py"),
    script:
        "../scripts/describe_by_go.py"
