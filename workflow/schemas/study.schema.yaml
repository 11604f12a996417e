$schema: https://json-schema.org/draft/2020-12/schema
description: A study file. config/README.md explains each key; `expects` is the message for a misfit.
oneOf: [$ref: "#/$defs/orthoclust", $ref: "#/$defs/c3d"]
$defs:
  path: &path {type: string, format: path}
  go: &go {type: string, format: path, orOrganism: true}
  transform: &transform {enum: [auto, none, log2, log_cpm]}
  name: &name
    pattern: '^[^,\t\n]+$'
    expects: a name may not be empty or hold a comma or a tab
  expression: &expression
    type: [string, object]
    format: path
    shorthand: accession
    additionalProperties: false
    required: [accession]
    properties:
      accession:
        type: string
        pattern: '^(GSE\d+|E-[A-Z]{4}-\d+)$'
        expects: must be a GEO series such as GSE28521, or from ArrayExpress such as E-AFMX-7
      platform: {type: string, pattern: '^GPL\d+$', expects: must be a GEO platform such as GPL96}
      file: {type: string}
      processed: {type: boolean}
      quantity: {type: string}
      titles: {type: string}
      keep:
        type: object
        additionalProperties: {type: array, items: {type: string}, minItems: 1}
      condition: {type: string}
      subject: {type: string}
      average_by: {type: string}
  column: &column {type: string}
  columns: &columns {type: array, items: {type: string}}
  # How a table and its sheet are read, wherever one is named.
  table: &table
    expression: *expression
    samples: *path
    sample: *column
    subject: *column
    condition: *column
    sample_columns: *columns
    covariates: *columns
    gene_map: *path
    layer: {type: string}
    min_cells: {type: integer, minimum: 1}
  other_data: &other_data
    type: object
    propertyNames: *name
    additionalProperties:
      type: object
      shorthand: expression
      additionalProperties: false
      required: [expression]
      properties:
        <<: *table
        transform: {<<: *transform, default: auto}
        top_genes: {type: integer, minimum: 10, maximum: 20000, default: 10000}
  # What a species, all species, or all conditions can have.
  annotation: &annotation
    transform: *transform
    min_expression: {type: number}
    covariates: *columns
    gene_map: *path
    go: *go
    go_column: *column
    gene_sets: {type: object, propertyNames: *name, additionalProperties: *path}
    interactions: *path
    regulators: *path
    highlight: {type: object, additionalProperties: *columns}
    replication: *other_data
    score: *other_data
  shared: &shared
    <<: *annotation
    method: {enum: [orthoclust, c3d]}
    mode: {enum: [refined, paper], default: refined}
    description: {type: string}
    data: {enum: [authors, stand-in, simulated]}
    seed: {type: integer, minimum: 0, maximum: 4294967295, default: 0}
    transform: {<<: *transform, default: auto}
    ontology: *path
    modules: {type: string, format: path, orWords: [wgcna, diffcoex]}
    module_column: *column
    replication_test: {enum: [preservation, partial_correlations]}
    pages: {type: integer, minimum: 0}

  orthoclust:
    type: object
    additionalProperties: false
    required: [species, orthologs]
    properties:
      <<: *shared
      species:
        type: object
        minProperties: 2
        expects: two or more species are needed
        propertyNames: *name
        additionalProperties:
          type: object
          additionalProperties: false
          allOf:
            - not: {type: object, properties: {expression: false, network: false}}
              expects: needs `expression` or `network`
          properties:
            <<: [*table, *annotation]
            network: *path
            ortholog_column: *column
            ncrna_expression: *path
            ncrna_classes: *path
          dependentRequired: {ncrna_expression: [expression], ncrna_classes: [ncrna_expression]}
      orthologs: {type: array, items: *path, minItems: 1}
      metagenes: *path
      similarity: *path
      core: {type: boolean, default: false}
      analyses:
        type: array
        items:
          enum: [kappa_scan, ortholog_weights, baselines, robustness, signs, optimizers,
                 genes_to_clusters, differential_expression]
        default: []
      kappas: {type: array, items: {type: number, minimum: 0}, minItems: 2, default: [0, 0.5, 1, 2, 3, 4, 6, 10]}
      robustness_runs: {type: array, items: {type: integer, minimum: 1, maximum: 1024}, minItems: 1, default: [8, 16, 32, 64]}
      reference_sweeps: {type: integer, minimum: 1, default: 250}
      cohesion: {type: number, minimum: 0, maximum: 1}
      max_size: {type: integer, minimum: 4}
      neighbors:
        type: [integer, string]
        minimum: 1
        maximum: 100
        pattern: ^auto$
        expects: must be a whole number or `auto`
        default: 5
      kappa:
        type: [number, string]
        minimum: 0
        pattern: ^auto$
        expects: must be a number or `auto`
        default: 3
      signed: {type: boolean, default: true}
      resolution: {type: number, exclusiveMinimum: 0, default: 1}
      triplets: {type: boolean, default: true}
      runs: {type: integer, minimum: 1, maximum: 4096}
      runs_per_job: {type: integer, minimum: 1, maximum: 4096}
      optimizer: {enum: [multilevel, heat_bath], default: multilevel}
      effort: {type: integer, minimum: 1, maximum: 100}
      sweeps: {type: integer, minimum: 1, default: 10}
      threshold: {type: number, minimum: 0.5, exclusiveMaximum: 1}
      min_size: {type: integer, minimum: 2}

  c3d:
    type: object
    additionalProperties: false
    oneOf: [required: [conditions], required: [expression]]
    expects: give either `conditions` or `expression`
    dependentRequired: {ncrna_classes: [ncrna_expression]}
    properties:
      <<: [*shared, *table]
      conditions:
        type: object
        minProperties: 1
        expects: needs a table for each condition
        propertyNames: *name
        additionalProperties: *expression
      gene_ids: *path
      coexpression: {type: boolean, default: false}
      top_genes: {type: integer, minimum: 10}
      ncrna_expression: *path
      ncrna_classes: *path
      analyses: {type: array, items: {enum: [baselines, differential_expression]}, default: []}
      standardize: {type: boolean, default: true}
      correlation: {enum: [pearson, spearman, kendall], default: pearson}
      vectors: {type: integer, minimum: 1, maximum: 200, default: 10}
      error_rate: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1, default: 0.05}
      max_p: {type: number, minimum: 0.001, maximum: 1, default: 0.05}
      absolute: {type: boolean, default: true}
