import json
from pathlib import Path
from typing import TYPE_CHECKING

from crossmod.analyses.jobs import remove_outdated
from crossmod.analyses.reporting import study_report
from crossmod.defaults import Options
from crossmod.job import logged
from crossmod.report.page import write_page

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    study, page = Options(json.loads(snakemake.params.settings)), Path(snakemake.output.page)
    remove_outdated(study, page.parent)
    report = study_report(snakemake.wildcards.study, study, page.parent)
    write_page(report, page)
    Path(snakemake.output.summary).write_text(json.dumps(report.summary))
