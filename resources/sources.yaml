# Every pinned download. Most addresses are third parties' copies of the producer's file at a fixed
# commit. The checksums come from offline copies: no address here has been requested live yet.
# Addresses under `also` are tried if the first fails, and must give the same checksum.
# The project links to these data and redistributes none of them.
worm_fly_networks:
  url: https://raw.githubusercontent.com/gersteinlab/OrthoClust/465f6e46069718638f0213bbb82a6193e277ac31/data/worm_fly_networks_info.mat
  sha256: 19e5c8cd005aa27eadeb05724561acf32f45fe3d1b09f9b68aa2f50d87f42796
  producer: "Yan, Gerstein et al. 2014: the OrthoClust authors' own networks and orthologs"
  licence: none stated in this copy
orthoclust_net_worm:
  url: https://raw.githubusercontent.com/gersteinlab/OrthoClust/465f6e46069718638f0213bbb82a6193e277ac31/data/net_worm
  sha256: cd4ceb08735809bb9e1765d9176fa3813942d415df756c88014168cbf8d7457b
  producer: "Yan, Gerstein et al. 2014: the same, unsigned, in the format of their Julia program"
  licence: none stated in this copy
orthoclust_net_fly:
  url: https://raw.githubusercontent.com/gersteinlab/OrthoClust/465f6e46069718638f0213bbb82a6193e277ac31/data/net_fly
  sha256: c4174be568674e3a3978655baf8862c9fc5949ac70847f9601c11889a14bb35a
  producer: "Yan, Gerstein et al. 2014: the same, unsigned, in the format of their Julia program"
  licence: none stated in this copy
orthoclust_ortho_info:
  url: https://raw.githubusercontent.com/gersteinlab/OrthoClust/465f6e46069718638f0213bbb82a6193e277ac31/data/ortho_info
  sha256: 6c1ff72b2243ba830ffd6da362ef3d0cac1ff016cfd6682401700f7b9401a445
  producer: "Yan, Gerstein et al. 2014: the same, unsigned, in the format of their Julia program"
  licence: none stated in this copy
orthoclust_worm_info:
  url: https://raw.githubusercontent.com/gersteinlab/OrthoClust/465f6e46069718638f0213bbb82a6193e277ac31/data/worm_info
  sha256: ea4eeffe02d58ad5347665ddc32d6282966d495eb418cc2bed71815533a501b0
  producer: "Yan, Gerstein et al. 2014: the same, unsigned, in the format of their Julia program"
  licence: none stated in this copy
orthoclust_fly_info:
  url: https://raw.githubusercontent.com/gersteinlab/OrthoClust/465f6e46069718638f0213bbb82a6193e277ac31/data/fly_info
  sha256: 9d244a115f8f21e0916dc745c34b1ca48c3cd09098e6ffae836b1d3b6d623641
  producer: "Yan, Gerstein et al. 2014: the same, unsigned, in the format of their Julia program"
  licence: none stated in this copy
worm_expression:
  url: https://raw.githubusercontent.com/edensunyidan/BiTSC/353ba0ae1ceaa388f2b2dd8b0e1912656c0c24ca/data/ce_timecourse_FPKMs.txt.bz2
  sha256: 898aa46df766a69cdd4a3c2a670010c5ef4f6662218f8413580d622e7468a3dd
  producer: "modENCODE time course, quantified by Li, Huang, Bickel and Brenner 2014"
  licence: none stated in this copy
fly_expression:
  url: https://raw.githubusercontent.com/edensunyidan/BiTSC/353ba0ae1ceaa388f2b2dd8b0e1912656c0c24ca/data/dm_timecourse_FPKMs.txt.bz2
  sha256: 37c771b5e6b80afc84ee6a91300213cffe8c226afb86cb4eb67f15d8645fc1b9
  producer: "modENCODE time course, quantified by Li, Huang, Bickel and Brenner 2014"
  licence: none stated in this copy
human_expression:
  url: https://raw.githubusercontent.com/crazyhottommy/epigenomics_concept_learning/54d634920c05becdbb9342026653e3206a2ff723/data/epigenome_Roadmap/rnaseq/57epigenomes.RPKM.pc.gz
  sha256: c3de00a53a7ef0b5f2529112f9e7fb33ec4e5f8012f8a633a279fe1a605fc843
  producer: "Roadmap Epigenomics Consortium 2015"
  licence: none stated in this copy
homologene:
  url: https://raw.githubusercontent.com/nmamano/SANA/64d54605251c3bf78728cb332b799619f5763ff8/sequence/homologene/homologene.data.xz
  sha256: 2eea41c3ebfa39c6e699d40f7ffc08ce007b3ceb9170de46c3d06c010bc2f67a
  producer: "NCBI HomoloGene"
  licence: none stated in this copy
worm_ids:
  url: https://raw.githubusercontent.com/acidgenomics/WormBase/9e95c059f0ca18a6bd4ebc23b7c698161bad40ca/data-raw/wormbase/geneIDs.txt.gz
  also: [https://raw.githubusercontent.com/acidgenomics/WormBase/60a4db96586f36550145ad974596342d08a22439/data-raw/wormbase/geneIDs.txt.gz]
  sha256: ab01fc0603021cd7ab16b5dda79a82d19a583ab4e1f9413e93347270cf1acf79
  producer: "WormBase WS254"
  licence: none stated in this copy
fly_ids:
  url: https://raw.githubusercontent.com/extavourlab/hpo_ova_eggL_screen/6964edb4c95f7a76ec926e783bb0c4b64df2850e/Data/fbgn_annotation_ID_fb_2018_06.tsv.gz
  sha256: cef960cc0b06c4b03c7477c95371c6c04cc77d6ac2906037f43ec2c188000f75
  producer: "FlyBase FB2018_06"
  licence: none stated in this copy
worm_biotypes:
  url: https://raw.githubusercontent.com/stephenturner/annotables/e038994be719b7a11509e5255268311a1910dff7/data/wbcel235.rda
  sha256: 2b221019be6be305deddd38aca91f3271e7e05f5c4bc2929549f71bc30c4297d
  producer: "Ensembl 2015, through the R package annotables"
  licence: GPL-3.0
fly_biotypes:
  url: https://raw.githubusercontent.com/stephenturner/annotables/e038994be719b7a11509e5255268311a1910dff7/data/bdgp6.rda
  sha256: a379d19acec38ff749cc94c23e9af081d19f714e5396a4e9b83cb2e88bd545fd
  producer: "Ensembl 2015, through the R package annotables"
  licence: GPL-3.0
worm_go:
  url: https://raw.githubusercontent.com/alexQiSong/scSTEM-STEM-java/f349822e52886d2c4a22657cbedce2866cb7c156/wb.gaf.gz
  sha256: 91583b7eb5d9bc716b36cd64205723afb46efe092c185d702da97e94b20048a6
  producer: "WormBase 2021"
  licence: CC BY
fly_go:
  url: https://raw.githubusercontent.com/xingjian-zhang/flyaoc/603504b1c93dbe48a7211e14751876d223c2d7e1/raw_data/gene_association.fb.gz
  sha256: 95ac20c4a9df6c82f9e0ce60af4c81dc635833a0bf6d68e0a64b97371f21ffb2
  producer: "FlyBase 2025"
  licence: CC BY
worm_regulators:
  url: https://raw.githubusercontent.com/ELTEbioinformatics/GMT_files_for_mulea/601ed08c0e438dc2e8ca8d46c5297d7c8c7aca36/GMT_files/Caenorhabditis_elegans_6239/Transcription_factor_TFLink_Caenorhabditis_elegans_LS_EntrezID.gmt
  sha256: 25bb62b69de4334dd5373789c99127e23a1117662efe86c8db196ef77b977c37
  producer: "TFLink 1.0, through mulea"
  licence: none stated in this copy
fly_regulators:
  url: https://raw.githubusercontent.com/ELTEbioinformatics/GMT_files_for_mulea/601ed08c0e438dc2e8ca8d46c5297d7c8c7aca36/GMT_files/Drosophila_melanogaster_7227/Transcription_factor_TFLink_Drosophila_melanogaster_LS_EnsemblID.gmt
  sha256: cf358343c4547abbe08ad51b820eadb62fe03d38c9755df1091b4d8621e64154
  producer: "TFLink 1.0, through mulea"
  licence: none stated in this copy
worm_blast_hits:
  url: https://raw.githubusercontent.com/acidgenomics/WormBase/9e95c059f0ca18a6bd4ebc23b7c698161bad40ca/data-raw/wormbase/best_blastp_hits.txt.gz
  also: [https://raw.githubusercontent.com/acidgenomics/WormBase/60a4db96586f36550145ad974596342d08a22439/data-raw/wormbase/best_blastp_hits.txt.gz]
  sha256: 0933a15951d78e8f4d8e22a89b5bdd77c689b36baa732f5f03b6aeebebc6d5f2
  producer: "WormBase best BLASTP hits"
  licence: none stated in this copy
worm_proteins:
  url: https://raw.githubusercontent.com/acidgenomics/WormBase/9e95c059f0ca18a6bd4ebc23b7c698161bad40ca/data-raw/wormbase/wormpep.table254
  also: [https://raw.githubusercontent.com/acidgenomics/WormBase/60a4db96586f36550145ad974596342d08a22439/data-raw/wormbase/wormpep.table254]
  sha256: d8eb8c61bdf30a961452b2a2d648603dada9f6e9d102a36249f72a388af64a5c
  producer: "WormBase WS254"
  licence: none stated in this copy
c3d_small_condition1:
  url: https://raw.githubusercontent.com/mingwhy/bioinfo_toolkit/d953eabd32504cff51c3fc608e7ed24ffea4239c/multi-view_NMF/other_NMF_methods/C3D_Matlab/data/condition1.txt
  sha256: e9f91bc2189ce8b11f35c29b9b29095c8968a0c4160f83a55d8f3090b0969837
  producer: "Xiao et al. 2014: the C3D authors' own example, from a user's copy of their release"
  licence: none stated in this copy
c3d_small_condition2:
  url: https://raw.githubusercontent.com/mingwhy/bioinfo_toolkit/d953eabd32504cff51c3fc608e7ed24ffea4239c/multi-view_NMF/other_NMF_methods/C3D_Matlab/data/condition2.txt
  sha256: 95667e98198d7a78a63066103d58cddc7363982de91d684aa53686287f17e1f2
  producer: "Xiao et al. 2014: the C3D authors' own example, from a user's copy of their release"
  licence: none stated in this copy
c3d_small_condition3:
  url: https://raw.githubusercontent.com/mingwhy/bioinfo_toolkit/d953eabd32504cff51c3fc608e7ed24ffea4239c/multi-view_NMF/other_NMF_methods/C3D_Matlab/data/condition3.txt
  sha256: 1de92a46f0b7a9fdeed81b29676c8616ffac233c722c696d41a136b3996ededd
  producer: "Xiao et al. 2014: the C3D authors' own example, from a user's copy of their release"
  licence: none stated in this copy
c3d_small_condition4:
  url: https://raw.githubusercontent.com/mingwhy/bioinfo_toolkit/d953eabd32504cff51c3fc608e7ed24ffea4239c/multi-view_NMF/other_NMF_methods/C3D_Matlab/data/condition4.txt
  sha256: 85fdc77eb538b92196636c4594f262ce28c8ed19fd2d391727a48f80b20095a9
  producer: "Xiao et al. 2014: the C3D authors' own example, from a user's copy of their release"
  licence: none stated in this copy
c3d_small_condition5:
  url: https://raw.githubusercontent.com/mingwhy/bioinfo_toolkit/d953eabd32504cff51c3fc608e7ed24ffea4239c/multi-view_NMF/other_NMF_methods/C3D_Matlab/data/condition5.txt
  sha256: 1b6882a14eed79893a58f09323b5033185e417e7edca38b23d6945ac8a177b43
  producer: "Xiao et al. 2014: the C3D authors' own example, from a user's copy of their release"
  licence: none stated in this copy
c3d_small_datasets_list:
  url: https://raw.githubusercontent.com/mingwhy/bioinfo_toolkit/d953eabd32504cff51c3fc608e7ed24ffea4239c/multi-view_NMF/other_NMF_methods/C3D_Matlab/data/datasets_list.txt
  sha256: 680bbc3072dab99f45b55f97fe28547d1f4cecd06eab8b47925240dbdb2695b6
  producer: "Xiao et al. 2014: the C3D authors' own example, from a user's copy of their release"
  licence: none stated in this copy
c3d_small_geneid:
  url: https://raw.githubusercontent.com/mingwhy/bioinfo_toolkit/d953eabd32504cff51c3fc608e7ed24ffea4239c/multi-view_NMF/other_NMF_methods/C3D_Matlab/data/geneid.txt
  sha256: d69ce66b249840c4f77c26d70d685d26cb4b77c39112515ff6c59e2c1ada041d
  producer: "Xiao et al. 2014: the C3D authors' own example, from a user's copy of their release"
  licence: none stated in this copy
c3d_small_summary:
  url: https://raw.githubusercontent.com/mingwhy/bioinfo_toolkit/d953eabd32504cff51c3fc608e7ed24ffea4239c/multi-view_NMF/other_NMF_methods/C3D_Matlab/data/results/clusters_summary_q0.05ABS_swap100to1000_thrv5_percq2_ocq5.txt
  sha256: 175e8afba4323ea228920dc6fe9eec2cfcad7ec6464243fe2e3db8ee37b24bf4
  producer: "Xiao et al. 2014: the C3D authors' own example, from a user's copy of their release"
  licence: none stated in this copy
c3d_small_cluster1:
  url: https://raw.githubusercontent.com/mingwhy/bioinfo_toolkit/d953eabd32504cff51c3fc608e7ed24ffea4239c/multi-view_NMF/other_NMF_methods/C3D_Matlab/data/results/fdr0.05cut/clusters/v1_bot39_c39nodes_q0.05.txt
  sha256: 98baea35a7baf30bea580621f8990cdadfc58150da1af40026c254e83c398ed0
  producer: "Xiao et al. 2014: the C3D authors' own example, from a user's copy of their release"
  licence: none stated in this copy
c3d_small_cluster2:
  url: https://raw.githubusercontent.com/mingwhy/bioinfo_toolkit/d953eabd32504cff51c3fc608e7ed24ffea4239c/multi-view_NMF/other_NMF_methods/C3D_Matlab/data/results/fdr0.05cut/clusters/v2_bot50_c51nodes_q0.05.txt
  sha256: 3a28f3a695d1bf660e790197752a123c43db32480f65fead9ae469cd204003d7
  producer: "Xiao et al. 2014: the C3D authors' own example, from a user's copy of their release"
  licence: none stated in this copy
c3d_5k_condition1:
  url: https://raw.githubusercontent.com/mingwhy/bioinfo_toolkit/d953eabd32504cff51c3fc608e7ed24ffea4239c/multi-view_NMF/other_NMF_methods/C3D_Matlab/data5k/condition1.txt
  sha256: 7abd0d4691c4dd1ea3d475b75bb32178befaf5f73e61eb496940faf8e068a892
  producer: "Xiao et al. 2014: the C3D authors' own example, from a user's copy of their release"
  licence: none stated in this copy
c3d_5k_condition2:
  url: https://raw.githubusercontent.com/mingwhy/bioinfo_toolkit/d953eabd32504cff51c3fc608e7ed24ffea4239c/multi-view_NMF/other_NMF_methods/C3D_Matlab/data5k/condition2.txt
  sha256: c226ad3975c40278c597692a094fe67f58bf27c92f72153a90c829e81b00a5c7
  producer: "Xiao et al. 2014: the C3D authors' own example, from a user's copy of their release"
  licence: none stated in this copy
c3d_5k_condition3:
  url: https://raw.githubusercontent.com/mingwhy/bioinfo_toolkit/d953eabd32504cff51c3fc608e7ed24ffea4239c/multi-view_NMF/other_NMF_methods/C3D_Matlab/data5k/condition3.txt
  sha256: f207bb33db6bea6dfb1fee7384987201cca6f40ec5500a528369e4be94f48d08
  producer: "Xiao et al. 2014: the C3D authors' own example, from a user's copy of their release"
  licence: none stated in this copy
c3d_5k_condition4:
  url: https://raw.githubusercontent.com/mingwhy/bioinfo_toolkit/d953eabd32504cff51c3fc608e7ed24ffea4239c/multi-view_NMF/other_NMF_methods/C3D_Matlab/data5k/condition4.txt
  sha256: d478c5df39a4ae32677a37fa828d21d0217c505ebb700d28942491e9370d2bc2
  producer: "Xiao et al. 2014: the C3D authors' own example, from a user's copy of their release"
  licence: none stated in this copy
c3d_5k_condition5:
  url: https://raw.githubusercontent.com/mingwhy/bioinfo_toolkit/d953eabd32504cff51c3fc608e7ed24ffea4239c/multi-view_NMF/other_NMF_methods/C3D_Matlab/data5k/condition5.txt
  sha256: 4046929b75ae169ebf53d3a0e91956f0d46648eb42bf3c3699b17446d96c1526
  producer: "Xiao et al. 2014: the C3D authors' own example, from a user's copy of their release"
  licence: none stated in this copy
c3d_5k_condition6:
  url: https://raw.githubusercontent.com/mingwhy/bioinfo_toolkit/d953eabd32504cff51c3fc608e7ed24ffea4239c/multi-view_NMF/other_NMF_methods/C3D_Matlab/data5k/condition6.txt
  sha256: d0ba7940376264be91b066c2f65fe202aa0f4d2b62c594810b1bfd08c28c983f
  producer: "Xiao et al. 2014: the C3D authors' own example, from a user's copy of their release"
  licence: none stated in this copy
c3d_5k_condition7:
  url: https://raw.githubusercontent.com/mingwhy/bioinfo_toolkit/d953eabd32504cff51c3fc608e7ed24ffea4239c/multi-view_NMF/other_NMF_methods/C3D_Matlab/data5k/condition7.txt
  sha256: 0921d7bafe4f5bf3f15f73c71c91697dff8f53e2e8e5295977b65ba48ba9c0ee
  producer: "Xiao et al. 2014: the C3D authors' own example, from a user's copy of their release"
  licence: none stated in this copy
c3d_5k_datasets_list:
  url: https://raw.githubusercontent.com/mingwhy/bioinfo_toolkit/d953eabd32504cff51c3fc608e7ed24ffea4239c/multi-view_NMF/other_NMF_methods/C3D_Matlab/data5k/datasets_list.txt
  sha256: cf90b74016eaea15c03e8feb7e22460f0d80e30a375c868d1cb2ee802fd25cb0
  producer: "Xiao et al. 2014: the C3D authors' own example, from a user's copy of their release"
  licence: none stated in this copy
c3d_5k_geneid:
  url: https://raw.githubusercontent.com/mingwhy/bioinfo_toolkit/d953eabd32504cff51c3fc608e7ed24ffea4239c/multi-view_NMF/other_NMF_methods/C3D_Matlab/data5k/geneid.txt
  sha256: 985886f746340b7aecacb2fe03b1b92dac17d18864f9deeffb8a61bf83da0ea7
  producer: "Xiao et al. 2014: the C3D authors' own example, from a user's copy of their release"
  licence: none stated in this copy
rat_gastrocnemius:
  url: https://raw.githubusercontent.com/MoTrPAC/MotrpacRatTraining6moMuscleData/9ac3ae581cda2517d96c8cf3542b6e950f857bd0/data/TRNSCRPT_GN.rda
  sha256: 19bd3495adf266d5ba552a2a82ec1078a6333a3e7f87069f96fc6ab0c8c3867f
  producer: "MoTrPAC 2024"
  licence: MIT
rat_vastus_lateralis:
  url: https://raw.githubusercontent.com/MoTrPAC/MotrpacRatTraining6moMuscleData/9ac3ae581cda2517d96c8cf3542b6e950f857bd0/data/TRNSCRPT_VL.rda
  sha256: 613ad202fd1d7b47f7cee7eee9f3671090ef488389f8105772bf5bcefa977ded
  producer: "MoTrPAC 2024"
  licence: MIT
rat_white_adipose:
  url: https://raw.githubusercontent.com/MoTrPAC/MotrpacRatTraining6moWATData/997c0085825dc61a4d84e884787d421169100514/data/TRNSCRPT_EXP.rda
  sha256: f8938c0a91da537111b5368315b6111f092f7291ef4a83a3da561c1fa465c8d9
  producer: "MoTrPAC 2024"
  licence: MIT
rat_ids:
  url: https://raw.githubusercontent.com/NikVetr/MoTrPAC_Complex_Traits/43bb20c929d119b9578cded8e3ef7aabb9199493/data/internal/pass1b-06_transcript-rna-seq_feature-mapping_20201002.txt
  sha256: 8b8d58c0a219a98fd54edb0cd7026d08ac5c7322394028baaf20a8eb24e86c63
  producer: "MoTrPAC feature map"
  licence: none stated in this copy
rat_orthologs:
  url: https://raw.githubusercontent.com/NikVetr/MoTrPAC_Complex_Traits/43bb20c929d119b9578cded8e3ef7aabb9199493/data/internal/RGD_ORTHOLOGS_20201001.txt
  sha256: 21d3d0e328e3acda5349594d2727d94bc4d65282204f1508dc91f65e75a2135c
  producer: "Rat Genome Database 2020"
  licence: CC BY
rat_go:
  url: https://raw.githubusercontent.com/rat-genome-database/rgd-annotation-files/468d733c795466c532db02da42fbf41560c3e436/gene_association.rgd.gz
  sha256: a83151b1603fcbcc715e97e70c6e9cc329ad044d044e5e5c9c7117ab37b31b16
  producer: "Rat Genome Database 2020"
  licence: CC BY
rat_pathways:
  url: https://raw.githubusercontent.com/ELTEbioinformatics/GMT_files_for_mulea/601ed08c0e438dc2e8ca8d46c5297d7c8c7aca36/GMT_files/Rattus_norvegicus_10116/Pathways_Reactome_Rattus_norvegicus_EntrezID.gmt
  sha256: 26df3f1ca1c4c9784b4aecc205dfe921aac13bddef6e5665afb766b645561780
  producer: "Reactome, through mulea"
  licence: none stated in this copy
rae230a_probes:
  url: https://raw.githubusercontent.com/aalonsca73/Analisis_de_datos_omicos_PAC2/29cff931cacb0d09eb9a6a940048c7dd7d9f2060/GPL341.annot.gz
  sha256: 75690184d37006749d3bebec312fd1b95d2dae1dbadc818a52cc7bbec2cb8da7
  producer: "GEO GPL341"
  licence: none stated in this copy
human_brain:
  url: https://raw.githubusercontent.com/trudea/BIN315/a60f6ac1cf26f973943fc62e2b23de5deaa0de4d/GSE28521_series_matrix.txt.gz
  sha256: 538a96042c9cf93f585f1a89ed187a135bb2438d870d32bf0b587dd821f802a8
  producer: "Voineagu et al. 2011, GEO GSE28521"
  licence: none stated in this copy
human_brain_probes:
  url: https://raw.githubusercontent.com/RGLab/HIPCMatrix/8b7683ee7a8d87bcdf46f30ec3e7eb5d96fb69db/inst/FeatureAnnotationSetDev/IlluminaHumanRef8_v3_anno.tsv
  sha256: 2d6105f8d08c22b99a8e171cc6ecc76a26e9c24e964dd35ff356bb1d1064fd18
  producer: "Illumina HumanRef-8 v3 (GEO GPL6883) probe symbols"
  licence: none stated in this copy
human_ids:
  url: https://raw.githubusercontent.com/cBioPortal/datahub-study-curation-tools/d8d2fc25e4b68304d864e2c87774d9144f38d1cb/gene-table-update/build-input-for-importer/gene-table-release-archives/Gene_Table_v7_HGNC_Oct_07_2025/gene-info-Oct-07-2025.txt
  sha256: b75fc94901e5ab0221cfcecc87c141593168a562da2e2880d6fef8f64bb6eb3d
  producer: "HGNC 2025, through cBioPortal"
  licence: none stated in this copy
human_go_process:
  url: https://raw.githubusercontent.com/broadinstitute/ssGSEA2.0/122e723e98e2805841ccf6129e8a39cc8b4ae8ea/db/msigdb/c5.bp.v6.2.symbols.gmt
  sha256: ac99402e20dec46cf0dfe5812bb4518bf72df90501ff1d4d529632e92c98032f
  producer: "MSigDB"
  licence: CC BY
human_pathways:
  url: https://raw.githubusercontent.com/ELTEbioinformatics/GMT_files_for_mulea/601ed08c0e438dc2e8ca8d46c5297d7c8c7aca36/GMT_files/Homo_sapiens_9606/Pathways_Reactome_Homo_sapiens_EntrezID.gmt
  sha256: b22971ea92389ef80f1611a1234482a09eb5c763fb1b1934a21d2e8c2c6685b7
  producer: "Reactome, through mulea"
  licence: none stated in this copy
human_cell_types:
  url: https://raw.githubusercontent.com/MoTrPAC/MotrpacRatTraining6moMuscleData/9ac3ae581cda2517d96c8cf3542b6e950f857bd0/data-raw/c8.all.v2023.2.Hs.symbols.gmt
  sha256: 3fb5ee65b3b2a313c4c4c5f2dba6bb17f0bdfbe3f0fa88c4e39b1780a61d0775
  producer: "MSigDB"
  licence: CC BY
human_motif_targets:
  url: https://raw.githubusercontent.com/broadinstitute/ssGSEA2.0/d2a9c1e7c0ad26f74a1dc5b3d515390d1111eb2e/db/msigdb/c3.tft.v7.0.symbols.gmt
  sha256: c9907bb432bc1b4dd5ecd7f501935f0f2d4da618f2242ce415760c75572874ec
  producer: "MSigDB"
  licence: CC BY
human_diseases:
  url: https://raw.githubusercontent.com/MaayanLab/Enrichr-Viz-Appyter/19b34f1d402a1a421167e9954ad3e2fb45ca8780/Enrichr-Processed-Library-Storage/Annealing/Annealed-Libraries/DisGeNET.txt
  sha256: 490cbfcb915f636892b1a35629d795a4b9ab00347f35853e4f0f8e974e5baa97
  producer: "DisGeNET, through Enrichr"
  licence: CC BY-NC-SA
human_interactions:
  url: https://raw.githubusercontent.com/bionetslab/robust_bias_aware/9f1d30f69dcd826579ceea4e4d3b91730c2c343b/data/networks/GENE_SYMBOL/BioGRID.txt
  sha256: cbe186bf9c01402177088d837a2f1144c31a8938be4ba6ef81164b081dfc08e0
  producer: "BioGRID, about 2017"
  licence: none stated in this copy
go_ontology:
  url: https://release.geneontology.org/2022-07-01/ontology/go-basic.obo
  # No checksum: the release is fixed, but we have not seen the publisher's bytes.
  producer: "Gene Ontology Consortium, release 2022-07-01"
  licence: CC BY

# Real data with a known answer, for the calibration, the comparison of methods and the tutorial.
ecoli_expression:
  url: https://raw.githubusercontent.com/SBRG/pymodulon/9cbf07542a2f1496b5321c974f34106f947259a4/src/pymodulon/data/ecoli/log_tpm.csv
  sha256: 278c4e87539fcb85dc480c7899bee2fb00f840cab72c11a86b8c164e59dc2170
  producer: "Sastry et al. 2019: the PRECISE compendium, through pymodulon"
  licence: "MIT"
ecoli_samples:
  url: https://raw.githubusercontent.com/SBRG/pymodulon/9cbf07542a2f1496b5321c974f34106f947259a4/src/pymodulon/data/ecoli/sample_table.csv
  sha256: 50068a6db1df0ca238d402d5884ba8eb25223d000cf2ea0808d406a84775e79e
  producer: "Sastry et al. 2019: the PRECISE compendium, through pymodulon"
  licence: "MIT"
ecoli_regulons:
  url: https://raw.githubusercontent.com/SBRG/pymodulon/9cbf07542a2f1496b5321c974f34106f947259a4/src/pymodulon/data/ecoli/trn.csv
  sha256: 1d45af447a1d110346c14fa60df601cf38f83d9eb023bdc94e5ddc4cefb0eeb8
  producer: "RegulonDB, through pymodulon"
  licence: "RegulonDB's own terms"
saureus_compendium:
  url: https://raw.githubusercontent.com/SBRG/pymodulon/9cbf07542a2f1496b5321c974f34106f947259a4/src/pymodulon/data/objects/staph_data.json.gz
  sha256: 503e592e6ea39d296ea84982b066a759d8f179174ea15957c6a4317b576af27f
  producer: "Poudel et al. 2020, through pymodulon"
  licence: "MIT"
ecoli_saureus_orthologs:
  url: https://raw.githubusercontent.com/SBRG/pymodulon/9cbf07542a2f1496b5321c974f34106f947259a4/src/pymodulon/data/bbh/example_bbh.csv
  sha256: 6392c266f8d1f214c9535cda6db3c42d6826d5fe390dcde5e2639ba58f98938d
  producer: "Reciprocal best BLAST hits, from pymodulon"
  licence: "MIT"
mouse_liver:
  url: https://raw.githubusercontent.com/rafalcode/wgtute/e1cd6f9b7aa92b45103e9f61d12853670bfdb36d/Consensus-dataInput.RData
  sha256: bf378adf2f2d3d61a4a35e40b50c0f3e200f7060482cd8166c90215ce3e41547
  producer: "Ghazalpour et al. 2006: the WGCNA tutorial's mouse livers, from a user's copy"
  licence: "none stated in this copy"
mouse_liver_probes:
  url: https://raw.githubusercontent.com/edo98811/WGCNA_official_documentation/3869709d4b412cd927ffcbb4f5b62b8f7c33ba50/MaleLiver-Data.zip
  sha256: ac3ae826150e9b6867bd9188a58ba05c0f5b554b71810b0568e7e5860d9b63b3
  producer: "Ghazalpour et al. 2006: the WGCNA tutorial's mouse livers, from a user's copy"
  licence: "none stated in this copy"
mouse_liver_wgcna:
  url: https://raw.githubusercontent.com/rafalcode/wgtute/e1cd6f9b7aa92b45103e9f61d12853670bfdb36d/geneInfo.csv
  sha256: 686b832102075fed8c1c36dedf9898f690167fe21bb34465622e44d3c3fba26b
  producer: "The WGCNA tutorial's own modules of the female livers, from a user's copy"
  licence: "none stated in this copy"
tcga_brca:
  url: https://raw.githubusercontent.com/hui-sheen/MetaGSCA/16970641c2b9164cfce4b511bd665b90d737f391/data/BRCA.RData
  sha256: 54f27234276769abaa3defa6703c4de38eec742c96c46056f4b22362b432de3e
  producer: "The Cancer Genome Atlas, cut to about 3,800 pathway genes by MetaGSCA"
  licence: "GPL"
tcga_luad:
  url: https://raw.githubusercontent.com/hui-sheen/MetaGSCA/16970641c2b9164cfce4b511bd665b90d737f391/data/LUAD.RData
  sha256: 9c6d31f1794acddfcd8b458fd5bd9cafe3efe1d73b11142185b5f6d067abf9d6
  producer: "The Cancer Genome Atlas, cut to about 3,800 pathway genes by MetaGSCA"
  licence: "GPL"
tcga_lusc:
  url: https://raw.githubusercontent.com/hui-sheen/MetaGSCA/16970641c2b9164cfce4b511bd665b90d737f391/data/LUSC.RData
  sha256: 21e8498cea65284c18f185162cc5c80816efc5459e785035f5637994ed79790f
  producer: "The Cancer Genome Atlas, cut to about 3,800 pathway genes by MetaGSCA"
  licence: "GPL"
human_chimp_endoderm:
  url: https://raw.githubusercontent.com/Lauren-Blake/Endoderm_TC/02982d3e255ded9ef9141b28aa83c4b3e0b78338/data/gene_counts_cutoff_norm_data.txt
  sha256: d50d2a788162026f4161d6f6082664a261f7bb7c8a23d6b26fd5a17a91a100fb
  producer: "Blake et al. 2018"
  licence: "unclear: CC BY or CC BY-NC-ND"
human_chimp_samples:
  url: https://raw.githubusercontent.com/Lauren-Blake/Endoderm_TC/02982d3e255ded9ef9141b28aa83c4b3e0b78338/data/After_removal_sample_info.csv
  sha256: 076d85fe7a957cb62cb766f03dd4e80a1f20b8eded870e4ebb7bdb8fc7dcf80b
  producer: "Blake et al. 2018"
  licence: "unclear: CC BY or CC BY-NC-ND"
wasp_counts:
  url: https://raw.githubusercontent.com/jVaraldi/Wasp_LbFV_transcriptome/8dbe336e90127f67690dca40724fc213453b7066/gene_count_matrix.csv
  sha256: 2b3387a1813104707c2d9f7d59d5e4864b74751aacac99a794850dc0161bb9bb
  producer: "Varaldi's study of the wasp Leptopilina"
  licence: "none stated in this copy"
wasp_samples:
  url: https://raw.githubusercontent.com/jVaraldi/Wasp_LbFV_transcriptome/8dbe336e90127f67690dca40724fc213453b7066/sample_information.txt
  sha256: 72bad0df2affd94c0fba5de259ac76705bc1e3427bc6fb33d77703ec52ffa2eb
  producer: "Varaldi's study of the wasp Leptopilina"
  licence: "none stated in this copy"
lung_cells:
  url: https://raw.githubusercontent.com/HCA-integration/scAtlasTb/37aa238f630a4cfefcb2bce86eeb9063b5426e83/workflow/load_data/test/data/Nawijn_2021.h5ad
  sha256: dfe1f49d29a0240ad05e9a90ccea51911ced43f94cdea43155a86e8fd4e92c43
  producer: "Human Lung Cell Atlas: a test cut from scAtlasTb"
  licence: "MIT"
