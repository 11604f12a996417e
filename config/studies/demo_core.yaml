method: orthoclust
description: The simulated species' genes that have orthologs, with kappa chosen by hidden orthologs.
data: simulated
core: true
species:
  alpha:
    expression: <resources>/datasets/simulated_species/alpha.tsv
    go: <resources>/datasets/simulated_species/alpha_go.tsv
  beta:
    expression: <resources>/datasets/simulated_species/beta.tsv
    go: <resources>/datasets/simulated_species/beta_go.tsv
  gamma:
    expression: <resources>/datasets/simulated_species/gamma.tsv
    go: <resources>/datasets/simulated_species/gamma_go.tsv
orthologs:
  - <resources>/datasets/simulated_species/alpha_beta.tsv
  - <resources>/datasets/simulated_species/alpha_gamma.tsv
  - <resources>/datasets/simulated_species/beta_gamma.tsv
ontology: <resources>/datasets/simulated_species/ontology.obo
kappa: auto
runs: 16
runs_per_job: 16
kappas: [0, 1, 3]
