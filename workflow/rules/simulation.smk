# Needs nothing. Makes C3D's simulation study; each job draws its own data from fixed seeds.
from crossmod.papers.design import DENSITIES, MODES, SAMPLE_COUNTS, SIMULATION_FIGURES


include: "functions/simulation.smk"


# By step: its outputs, its inputs, and what it takes besides its wildcards.
STEPS = {
    "simulate_c3d": (["work/c3d/{mode}_n{samples}.npz"], [], {}),
    "simulate_baselines": (["work/baselines/n{samples}_d{density}_r{replicate}.npz"], [], {}),
    "score_simulation": (
        ["tables/patterns.tsv", "tables/recovery_runs.tsv", "tables/recovery.tsv"],
        simulation_work("c3d/{mode}_n{samples}", mode=MODES, samples=SAMPLE_COUNTS)
        + simulation_work(
            "baselines/n{samples}_d{density}_r{replicate}",
            samples=SAMPLE_COUNTS,
            density=DENSITIES,
            replicate=range(1, CONFIG["replicates"] + 1),
        ),
        {"baseline_replicates": CONFIG["replicates"]},
    ),
    "simulate_eigenvectors": (["tables/eigenvectors.tsv"], [], {}),
    "time_methods": (["tables/run_times.tsv"], [], {}),
}

for step, (outputs, inputs, options) in STEPS.items():

    rule:
        name:
            step
        input:
            inputs,
        output:
            result_files("simulation", outputs),
        log:
            f"<logs>/simulation/{step}/{Path(outputs[0]).stem}.log",
        benchmark:
            f"<logs>/simulation/{step}/{Path(outputs[0]).stem}.tsv"
        conda:
            "../../envs/environment.yaml"
        resources:
            mem_mb=scaled(1500),
            runtime=scaled(30),
        params:
            function=f"papers.{step}:run",
            options=options,
            code=code("run_step.py", f"papers.{step}"),
        script:
            "../scripts/run_step.py"


rule draw_simulation:
    """Draw one figure of the simulation study from its table."""
    input:
        lambda wildcards: f"<results>/simulation/tables/{SIMULATION_FIGURES[wildcards.figure][0]}.tsv",
    output:
        report("<results>/simulation/figures/{figure}.png", category="simulation"),
        "<results>/simulation/figures/{figure}.pdf",
    log:
        "<logs>/simulation/draw/{figure}.log",
    benchmark:
        "<logs>/simulation/draw/{figure}.tsv"
    wildcard_constraints:
        figure="|".join(SIMULATION_FIGURES),
    conda:
        "../../envs/environment.yaml"
    resources:
        mem_mb=scaled(500),
        runtime=scaled(10),
    params:
        function="papers.figures:run",
        options={},
        code=code("run_step.py", "papers.figures"),
    script:
        "../scripts/run_step.py"


rule simulation:
    """C3D's simulation study: its Figures 2, 3, S1 and S4."""
    input:
        [
            f"<results>/simulation/figures/{name}.png"
            for name in SIMULATION_FIGURES
            if name != "run_times"
        ],
    localrule: True


rule timing:
    """C3D's Figure S2. Run it alone, on an idle machine."""
    input:
        "<results>/simulation/figures/run_times.png",
    localrule: True
