$schema: https://json-schema.org/draft/2020-12/schema
description: The workflow's configuration. config/README.md explains each key.
type: object
additionalProperties: false
properties:
  studies: {type: array, items: {type: string}}
  replicates: {type: integer, minimum: 1, maximum: 20, default: 2}
  archives:
    type: object
    additionalProperties: false
    default: {}
    properties:
      geo: &address
        type: string
        pattern: ^https?://
        expects: must be an http or https address
        default: https://ftp.ncbi.nlm.nih.gov/geo
      geo_downloads: {type: string, pattern: "^https?://", expects: must be an http or https address}
      biostudies: {<<: *address, default: "https://www.ebi.ac.uk/biostudies/api/v1"}
      chip_layouts:
        <<: *address
        default: https://bioconductor.org/packages/3.18/data/annotation/src/contrib
      requests_per_second: {type: number, exclusiveMinimum: 0, default: 2}
  pathvars: {type: object}
