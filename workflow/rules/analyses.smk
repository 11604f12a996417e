# Needs a Dataset, and annealing runs across species. Makes the modules and every analysis of them.
#
# A study gets a rule for each of its jobs, which follow from the declarations in crossmod/analyses.
from crossmod.analyses.jobs import jobs_of


include: "functions/analyses.smk"


JOBS = {name: jobs_of(study.settings) for name, study in STUDIES.items()}


for name, jobs in JOBS.items():
    for job in jobs:

        rule:
            name:
                rule_name(job.name, name)
            input:
                job_inputs(job),
            output:
                [for_snakemake_report(name, job, path) for path in job.outputs],
            log:
                f"<logs>/{{study}}/{job.name}.log",
            benchmark:
                f"<logs>/{{study}}/{job.name}.tsv"
            wildcard_constraints:
                study=re.escape(name),
            conda:
                "../../envs/environment.yaml"
            threads: usual_threads if job.is_parallel else 1
            resources:
                mem_mb=job_request(job, 1500 if job.figure_titles else 900, 6, 1),
                runtime=job_request(job, 15, 0.2, 0.01),
            params:
                job=lambda wildcards, job=job: job.plan,
                batches=job_batches(job),
                code=code("run_analyses.py", *job.modules),
            script:
                "../scripts/run_analyses.py"
