# The papers' figures, and ours in results/ that match them. `papers` copies them to paper_figures/.
orthoclust_3A: worm_fly/figures/coappearance
orthoclust_3B: worm_fly/figures/shared_terms
orthoclust_4_S2: worm_fly/figures/go_similarity
orthoclust_5: worm_fly/figures/kappa_scan
orthoclust_6: worm_fly/figures/ortholog_enrichment
orthoclust_7: worm_fly_core/figures/keywords
orthoclust_S1: worm_fly/figures/module_sizes
orthoclust_S3: worm_fly/figures/shared_regulators
orthoclust_S4: worm_fly/figures/ortholog_weights
orthoclust_S5: worm_fly/figures/isorank
orthoclust_S6: worm_fly/figures/robustness
orthoclust_S7: worm_fly_core/figures/kappa_scan
orthoclust_S8: worm_fly_core/figures/ncrna_classes
c3d_2: simulation/figures/patterns
c3d_3: simulation/figures/recovery
c3d_S1: simulation/figures/recovery_few_samples
c3d_S4: simulation/figures/eigenvectors
# The authors' data if `archives` has run, and otherwise a stand-in. After `#`, the page is that of
# the module with the best term whose name matches.
c3d_4:
  - rat_seven_tissues/figures/modules#protein.folding|response.to.heat|unfolded.protein
  - rat_tissues/figures/modules#protein.folding|response.to.heat|unfolded.protein
c3d_5: [rat_seven_tissues/figures/module_overview, rat_tissues/figures/module_overview]
c3d_6:
  - fetal_neocortex/figures/modules#cell.cycle
  - rat_tissues/figures/modules#cell.cycle
c3d_7:
  - fetal_neocortex/figures/modules#synap
  - human_brain/figures/modules#synap
