# Every figure's and page's place in the report, by stage. Figure captions are reStructuredText.
# A table gets a page if it is listed here and the study makes it.

1 Methods and inputs:
  pages:
    methods:
      title: Methods
      caption: What was done in this study, with references.
    settings:
      title: Settings and versions
      caption: Every setting, defaults included, and the software that ran.
    input_summary:
      title: What was read
      caption: >-
        What was found in each input and what was done about it. tables/input_details.tsv names
        the genes and samples behind each count.
    samples:
      title: Samples
      caption: The samples that were used, with their condition and their row of the sample sheet.
    provenance:
      title: Input checksums
      caption: The size and SHA-256 of each input, and the address and date of each download.

2 Modules:
  figures:
    coappearance:
      title: Co-appearance of genes
      caption: >-
        The share of annealing runs in which two genes have the same label, averaged over bins of
        genes sorted by species and module. Blocks on the diagonal are a module's genes in one
        species. Blocks off it show that the module spans species.
    module_sizes:
      title: Module sizes
      caption: >-
        The number of modules of each size or more. With ten modules or more, a discrete power law
        is fitted by maximum likelihood. The fit does not test that sizes follow one.
    module_conditions:
      title: Modules by condition
      caption: >-
        Each module's quality in each condition, with a dot where it is present, and its size.
        A common module is present in every condition, and a differential one in some.
  pages:
    module_summary:
      title: Modules
      caption: A row for each module, the largest first, with the species or conditions that hold it.
    modules:
      title: Genes of each module
      caption: >-
        A row for each gene and its module. Across species, module 0 means none. Across conditions,
        a gene can be in several modules.
    species_overview:
      title: Networks by species
      caption: The genes and edges of each species' network, and the share of its genes in a module.

3 Expression and traits:
  figures:
    module_profiles:
      title: Expression profiles
      caption: >-
        The eigengenes of the largest modules: the first principal component of a module's
        standardised genes in each species or condition, signed to follow their mean. Above each
        are the number of genes and the share of their variance that it explains. Each is scaled
        on its own, so levels cannot be compared between species or conditions.
    module_traits:
      title: Modules against traits
      caption: >-
        The correlation of each module's eigengene with each trait of the sample sheet, within a
        species or condition and given any covariates. A level of a categorical trait is set
        against all its other levels. Dots mark a false discovery rate of 5% over all the tests.
  pages:
    eigengenes:
      title: Eigengenes
      caption: Each module's eigengene by sample, in standard deviations. A group is a species or condition.
    hub_genes:
      title: Hub genes
      caption: Each module's genes in each species or condition, by the size of their correlation with its eigengene.
    module_traits:
      title: Trait tests
      caption: >-
        Each eigengene's correlation with each trait, given any covariates. P allows for repeated
        subjects, and q is the false discovery rate over this table.

4 Function:
  figures:
    go_similarity:
      title: GO similarity
      caption: >-
        The mean GO similarity of gene pairs within each module and between each two modules, also
        without the orthologs that share a module. P is from a rank-sum test of within against between.
    shared_terms:
      title: GO terms shared by species
      caption: >-
        GO terms for which two species' parts of one module are both enriched, placed so that terms
        of like meaning are close. A larger circle is a more general term, and colour gives P in the
        less enriched species.
    keywords:
      title: Keywords
      caption: >-
        Modules' enriched GO terms, reduced to representatives and placed by the share of the
        module's genes that have an ortholog in it.
    shared_regulators:
      title: Shared regulators
      caption: >-
        The mean number of regulators that two genes share, for each pair of modules. A strong
        diagonal means that a module's genes are co-regulated. Stripes mean that some modules are
        bound more than others by all regulators. P is from permutations of the genes' modules.
    ncrna_classes:
      title: Classes of non-coding RNA
      caption: >-
        The non-coding RNAs mapped to each module, by class, and the test of a class's share of a
        module against its share of all that were mapped. A mapping rests on co-expression alone.
    module_overview:
      title: Enriched modules side by side
      caption: >-
        The size, best terms and network tests of up to ten enriched modules, the common ones first.
  pages:
    go_enrichment:
      title: GO enrichment
      caption: GO terms at 5% FDR in each module and in each species' part of it (hypergeometric test).
    enrichment:
      title: Gene-set enrichment
      caption: Gene sets at 5% FDR within each module and collection (hypergeometric test).
    regulator_summary:
      title: Regulator tests
      caption: The regulators that two genes share within and between modules, their ratio, and a permutation P.
    ncrna_modules:
      title: Non-coding RNAs
      caption: The modules that are rich in each ncRNA's co-expressed genes. Module 0 means unmapped.
    interactions:
      title: Protein interactions
      caption: Each module's direct interactions, against random gene sets of like degrees. P is uncorrected.
    differential_overlap:
      title: Differential expression
      caption: The share of each module's genes that are up or down in a condition, against the other conditions.

5 Checks:
  figures:
    kappa_scan:
      title: Effect of the coupling constant
      caption: >-
        The study repeated at several values of κ, the pull between orthologs. A higher κ keeps
        more orthologs together at the cost of each network's modularity. Values are given for
        single runs (mean and SD) and for their consensus.
    robustness:
      title: Robustness to the number of runs
      caption: >-
        The overlap of consensus modules made from a number of runs, with each other and with a
        reference made from many more. Overlap is the share of gene pairs that are together in
        both, of those that are together in either.
    signs:
      title: Signed and unsigned networks
      caption: >-
        The consensus modules when negative edges push genes apart (signed), and when they count as
        positive ones (unsigned), at the same κ.
    optimizers:
      title: Optimisers
      caption: >-
        What runs of the published heat bath and of the multilevel optimiser reach, and their CPU
        time. Both minimise the same cost, so lower is better.
    ortholog_weights:
      title: Many-to-many orthologs
      caption: >-
        How often groups of many-to-many orthologs are split between modules, by the size of the
        group, with pairs weighted by their genes' numbers of orthologs and with all weighing 1.
    replication:
      title: Replication in other data
      caption: >-
        A module's number of partial-correlation edges in another data set, against the numbers in
        10,000 random gene sets of its size. The tests with the lowest P are shown, uncorrected.
  pages:
    runs:
      title: Annealing runs
      caption: The seed, final cost and number of modules of each run behind the consensus.
    kappa_scan:
      title: Values of the kappa scan
      caption: Each measure at each κ, over single runs and for their consensus.
    replication:
      title: Replication tests
      caption: Each module's partial-correlation edges in other data, against random gene sets. P is uncorrected.

6 Other methods:
  figures:
    ortholog_enrichment:
      title: Clustering each species alone
      caption: >-
        The enrichment for orthologs of pairs of clusters from two species, by method. Boxes
        give the quartiles, and whiskers the range. Fold enrichment favours small clusters.
        OrthoClust is given these orthologs, so this is no independent test of it.
    isorank:
      title: Network alignment
      caption: >-
        How often genes of one conserved subgraph of an IsoRank alignment share a module, and, if
        the study gives metagenes, how many of them each method keeps together.
    baseline_overlap:
      title: Overlap with WGCNA and DiffCoEx
      caption: >-
        Each module's Jaccard index with its best match among another method's modules, against its
        size. A method also finds a module at an index of 0.25 or more and a corrected P under 0.05.
    method_enrichment:
      title: Enriched modules by method
      caption: >-
        Each method's distinct modules, and how many have a GO term at Bonferroni 5%, beside the
        number that do when the genes are shuffled.
  pages:
    ortholog_enrichment_summary:
      title: Orthologs by method
      caption: The pairs of clusters of two species that are enriched for orthologs, and their median fold.
    isorank_summary:
      title: Alignment measures
      caption: The agreement of IsoRank with the modules, and each method's recovery of metagenes.
    baseline_overlap:
      title: Best matches
      caption: Each module's best match among the modules of each other method.

Planted clusters:
  figures:
    patterns:
      title: The planted patterns
      caption: The three patterns of clusters that the simulation plants, with the genes in their intersection and union.
    recovery:
      title: Recovery
      caption: How well each method recovers the planted patterns, against their density (mean and SD over replicates).
    recovery_few_samples:
      title: Recovery from few samples
      caption: How well each method recovers the planted patterns at the smallest number of samples.
    eigenvectors:
      title: Leading eigenvectors
      caption: >-
        The absolute correlation (median and IQR) of each leading eigenvector with clusters planted
        in three, two and one condition, against the error variance.
    run_times:
      title: Run times
      caption: Run time against the numbers of genes and conditions, and beside the baselines.
