# Needs nothing. Makes C3D's simulation study; each job draws its own data from fixed seeds.


include: "simulation_inputs.smk"


rule simulation:
    """C3D's simulation study: its Figures 2, 3, S1 and S4."""
    input:
        expand("<results>/simulation/figures/{figure}.png", figure=SIMULATION_FIGURES),
    localrule: True


rule timing:
    """C3D's Figure S2. Run it alone, on an idle machine."""
    input:
        "<results>/simulation/figures/run_times.png",
    localrule: True


rule simulate_c3d:
    """Run one mode of C3D on every replicate of one sample count."""
    output:
        "<results>/simulation/work/c3d/{mode}_n{samples}.npz",
    log:
        "<logs>/simulation/simulate_c3d/{mode}_n{samples}.log",
    benchmark:
        "<logs>/simulation/simulate_c3d/{mode}_n{samples}.tsv"
    wildcard_constraints:
        mode="|".join(C3D_SETTINGS),
    conda:
        "../../envs/environment.yaml"
    resources:
        mem_mb=scaled(1000),
        runtime=scaled(30),
    params:
        densities=DENSITIES,
        replicates=C3D_REPLICATES,
        settings=lambda wildcards: C3D_SETTINGS[wildcards.mode],
        code=code_of_mode,
    script:
        "../scripts/simulate_c3d.py"


rule simulate_baselines:
    """Run WGCNA and DiffCoEx at every setting on one data set."""
    output:
        "<results>/simulation/work/baselines/n{samples}_d{density}_r{replicate}.npz",
    log:
        "<logs>/simulation/simulate_baselines/n{samples}_d{density}_r{replicate}.log",
    benchmark:
        "<logs>/simulation/simulate_baselines/n{samples}_d{density}_r{replicate}.tsv"
    conda:
        "../../envs/environment.yaml"
    resources:
        mem_mb=scaled(1000),
        runtime=scaled(15),
    params:
        code=code("simulate_baselines.py"),
    script:
        "../scripts/simulate_baselines.py"


rule score_simulation:
    """Match every method's modules to the planted ones."""
    input:
        c3d=expand(
            "<results>/simulation/work/c3d/{mode}_n{samples}.npz",
            mode=C3D_SETTINGS,
            samples=SAMPLE_COUNTS,
        ),
        baselines=expand(
            rules.simulate_baselines.output,
            samples=SAMPLE_COUNTS,
            density=DENSITIES,
            replicate=range(1, CONFIG["replicates"] + 1),
        ),
    output:
        patterns="<results>/simulation/tables/patterns.tsv",
        recovery_runs="<results>/simulation/tables/recovery_runs.tsv",
        recovery="<results>/simulation/tables/recovery.tsv",
    log:
        "<logs>/simulation/score_simulation.log",
    benchmark:
        "<logs>/simulation/score_simulation.tsv"
    conda:
        "../../envs/environment.yaml"
    resources:
        mem_mb=scaled(1000),
        runtime=scaled(10),
    params:
        baseline_replicates=CONFIG["replicates"],
        code=code("score_simulation.py"),
    script:
        "../scripts/score_simulation.py"


rule simulate_eigenvectors:
    """Correlate the leading eigenvectors with clusters of three, two and one condition."""
    output:
        eigenvectors="<results>/simulation/tables/eigenvectors.tsv",
    log:
        "<logs>/simulation/simulate_eigenvectors.log",
    benchmark:
        "<logs>/simulation/simulate_eigenvectors.tsv"
    conda:
        "../../envs/environment.yaml"
    resources:
        mem_mb=scaled(500),
        runtime=scaled(10),
    params:
        error_variances=[0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8],
        replicates=100,
        code=code("simulate_eigenvectors.py"),
    script:
        "../scripts/simulate_eigenvectors.py"


rule time_methods:
    """Time each method on one thread."""
    output:
        run_times="<results>/simulation/tables/run_times.tsv",
    log:
        "<logs>/simulation/time_methods.log",
    benchmark:
        "<logs>/simulation/time_methods.tsv"
    conda:
        "../../envs/environment.yaml"
    resources:
        mem_mb=scaled(1500),
        runtime=scaled(30),
    params:
        series={
            "genes": [(genes, 3) for genes in (1000, 2500, 5000, 7500, 10000)],
            "conditions": [(1000, conditions) for conditions in (3, 5, 10, 15, 20, 25)],
            "methods": [(1000, 7), (10000, 7)],
        },
        code=code("time_methods.py"),
    script:
        "../scripts/time_methods.py"


rule draw_simulation:
    """Draw one figure of the simulation study from its tables."""
    input:
        unpack(simulation_tables),
    output:
        png=in_report(
            "<results>/simulation/figures/{figure}.png", "figures", "figure", "simulation"
        ),
        pdf="<results>/simulation/figures/{figure}.pdf",
    log:
        "<logs>/simulation/draw/{figure}.log",
    benchmark:
        "<logs>/simulation/draw/{figure}.tsv"
    conda:
        "../../envs/environment.yaml"
    resources:
        mem_mb=scaled(500),
        runtime=scaled(10),
    params:
        caption=figure_caption,
        footnote="Simulated data.",
        code=lambda wildcards: code("draw.py", f"figures.{wildcards.figure}"),
    script:
        "../scripts/draw.py"
