# Needs downloads, or nothing for simulated data. Makes the plain tables that a user would bring.

ENSEMBL = "worm_genes fly_genes"
# By data set: the function that makes it, the files that it takes and the tables that it gives.
DATASETS = {
    "simulated_species": (
        "simulation.demo:simulated_species",
        "",
        """alpha alpha_go alpha_regulators alpha_ncrna alpha_classes
        beta beta_go beta_regulators beta_ncrna beta_classes
        gamma gamma_go gamma_regulators gamma_ncrna gamma_classes
        alpha_beta alpha_gamma beta_gamma metagenes similarity truth ontology.obo""",
    ),
    "simulated_conditions": (
        "simulation.demo:simulated_conditions",
        "",
        "expression samples truth go gene_map markers interactions cohort",
    ),
    "worm_fly": (
        "papers.data.worm_fly:tables",
        "worm_fly_networks",
        "worm_network fly_network orthologs",
    ),
    "ensembl": ("papers.data.ensembl:tables", "worm_biotypes fly_biotypes", ENSEMBL),
    "modencode": (
        "papers.data.modencode:tables",
        "worm_expression fly_expression worm_fly_networks worm_ids fly_ids",
        "worm fly",
    ),
    "modencode_ncrna": (
        "papers.data.modencode_ncrna:tables",
        "worm_expression fly_expression worm_genes fly_genes worm_ids",
        "worm fly worm_classes fly_classes",
    ),
    "worm_fly_annotation": (
        "papers.data.worm_fly_annotation:tables",
        """worm_go fly_go worm_regulators fly_regulators
        worm_genes worm_fly_networks worm_ids fly_ids""",
        "worm_go fly_go worm_regulators fly_regulators",
    ),
    "homologs": (
        "papers.data.homologs:tables",
        """homologene worm_blast_hits worm_proteins
        worm_genes fly_genes human_ids worm_fly_networks worm_ids fly_ids""",
        "metagenes similarity worm_human fly_human",
    ),
    "roadmap": ("papers.data.roadmap:tables", "human_expression", "human"),
    "motrpac": (
        "papers.data.motrpac:tables",
        "rat_gastrocnemius rat_vastus_lateralis rat_white_adipose",
        "counts samples",
    ),
    "voineagu": ("papers.data.voineagu:tables", "human_brain", "expression samples"),
    "mouse_liver": (
        "papers.data.mouse_liver:tables",
        "mouse_liver mouse_liver_wgcna",
        "expression samples gene_map wgcna_modules female male",
    ),
    "human_chimp": (
        "papers.data.human_chimp:tables",
        "human_chimp_endoderm human_chimp_samples",
        "human chimp human_samples chimp_samples orthologs",
    ),
    "rat_genes": ("papers.data.gene_maps:rat_genes", "rat_ids rat_orthologs", "gene_map"),
    "rat_probes": ("papers.data.gene_maps:rat_probes", "rae230a_probes rat_orthologs", "gene_map"),
    "human_genes": ("papers.data.gene_maps:human_genes", "human_ids", "gene_map"),
    "human_probes": (
        "papers.data.gene_maps:human_probes",
        "human_brain_probes human_ids",
        "gene_map",
    ),
}

# A file is a download, or one of the tables that several data sets share.
DATASET_FILES = {name: pinned(name) for name in load_sources()}
DATASET_FILES |= {name: f"{RESOURCES}/datasets/ensembl/{name}.tsv" for name in ENSEMBL.split()}

for dataset, (function, files, tables) in DATASETS.items():

    rule:
        name:
            f"prepare_{dataset}"
        input:
            **{name: DATASET_FILES[name] for name in files.split()},
        output:
            [
                f"{RESOURCES}/datasets/{dataset}/{name if '.' in name else name+'.tsv'}"
                for name in tables.split()
            ],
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
