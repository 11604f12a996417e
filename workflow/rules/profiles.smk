# Needs modules and expression. Makes eigengenes, hub genes and associations with traits.


include: "profiles_inputs.smk"


rule profile_modules:
    """Summarise each module by its eigengene, rank its genes, and test the traits."""
    input:
        unpack(profile_inputs),
        modules="<results>/{study}/modules.tsv",
    output:
        eigengenes="<results>/{study}/tables/eigengenes.tsv",
        hub_genes="<results>/{study}/tables/hub_genes.tsv",
        module_traits="<results>/{study}/tables/module_traits.tsv",
    log:
        "<logs>/{study}/profile_modules.log",
    benchmark:
        "<logs>/{study}/profile_modules.tsv"
    conda:
        "../../envs/environment.yaml"
    resources:
        mem_mb=scaled(500, 4),
        runtime=scaled(10, 0.1),
    params:
        settings=profile_settings,
        code=code("profile_modules.py"),
    script:
        "../scripts/profile_modules.py"
