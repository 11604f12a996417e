# Needs downloads, or nothing for simulated data. Makes the plain tables that a user would bring.

# By data set: the function that makes it, the files that it takes and the tables that it gives.
DATASETS = {
    "simulated_species": (
        "simulation.demo:simulated_species",
        "",
        """alpha alpha_go alpha_regulators alpha_ncrna alpha_classes
        beta beta_go beta_regulators beta_ncrna beta_classes
        gamma gamma_go gamma_regulators gamma_ncrna gamma_classes
        alpha_beta alpha_gamma beta_gamma metagenes similarity truth""",
    ),
    "simulated_conditions": (
        "simulation.demo:simulated_conditions",
        "",
        "expression samples truth go gene_map markers interactions cohort",
    ),
    "worm_fly": (
        "datasets.worm_fly:tables",
        "worm_fly_networks",
        "worm_network fly_network orthologs",
    ),
    "ensembl": ("datasets.ensembl:tables", "worm_biotypes fly_biotypes", "worm_genes fly_genes"),
    "modencode": (
        "datasets.modencode:tables",
        "worm_expression fly_expression worm_fly_networks worm_ids fly_ids",
        "worm fly",
    ),
    "modencode_ncrna": (
        "datasets.modencode_ncrna:tables",
        "worm_expression fly_expression worm_genes fly_genes worm_ids",
        "worm fly worm_classes fly_classes",
    ),
    "worm_fly_annotation": (
        "datasets.worm_fly_annotation:tables",
        """worm_go fly_go worm_regulators fly_regulators
        worm_genes worm_fly_networks worm_ids fly_ids""",
        "worm_go fly_go worm_regulators fly_regulators",
    ),
    "homologs": (
        "datasets.homologs:tables",
        """homologene worm_blast_hits worm_proteins
        worm_genes fly_genes human_ids worm_fly_networks worm_ids fly_ids""",
        "metagenes similarity worm_human fly_human",
    ),
    "roadmap": ("datasets.roadmap:tables", "human_expression", "human"),
    "motrpac": (
        "datasets.motrpac:tables",
        "rat_gastrocnemius rat_vastus_lateralis rat_white_adipose",
        "counts samples",
    ),
    "voineagu": ("datasets.voineagu:tables", "human_brain", "expression samples"),
    "rat_genes": ("datasets.gene_maps:rat_genes", "rat_ids rat_orthologs", "gene_map"),
    "rat_probes": ("datasets.gene_maps:rat_probes", "rae230a_probes rat_orthologs", "gene_map"),
    "human_genes": ("datasets.gene_maps:human_genes", "human_ids", "gene_map"),
    "human_probes": ("datasets.gene_maps:human_probes", "human_brain_probes human_ids", "gene_map"),
}

# A file is a download, or one of the tables that several data sets share.
DATASET_FILES = pinned_files(*SOURCES) | dataset_tables("ensembl", "worm_genes", "fly_genes")

for dataset, (function, files, tables) in DATASETS.items():

    rule:
        name:
            f"prepare_{dataset}"
        input:
            **{name: DATASET_FILES[name] for name in files.split()},
        output:
            **dataset_tables(dataset, *tables.split()),
        log:
            f"<logs>/datasets/{dataset}.log",
        benchmark:
            f"<logs>/datasets/{dataset}.tsv"
        conda:
            "../../envs/environment.yaml"
        resources:
            mem_mb=scaled(600, 5),
            runtime=scaled(10),
        params:
            function=function,
            code=code("prepare_dataset.py", function.split(":")[0]),
        script:
            "../scripts/prepare_dataset.py"


rule simulate_ontology:
    """Write the demo's invented ontology."""
    output:
        "<resources>/datasets/simulated_species/ontology.obo",
    log:
        "<logs>/datasets/simulated_ontology.log",
    benchmark:
        "<logs>/datasets/simulated_ontology.tsv"
    localrule: True
    conda:
        "../../envs/environment.yaml"
    resources:
        mem_mb=scaled(300),
        runtime=scaled(5),
    params:
        code=code("simulate_ontology.py"),
    script:
        "../scripts/simulate_ontology.py"
