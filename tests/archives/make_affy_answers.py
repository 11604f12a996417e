"""Remake affy_answers.tsv: R's affy on the simulated study, read from each CEL format.

Needs R with affy. Run with workflow/scripts, tests and benchmarks on PYTHONPATH.
"""

import tempfile
from pathlib import Path

import numpy as np
from test_rma import ANSWERS, STUDY

from affymetrix_files import FORMATS, write_study
from bench_rma import affy_rma

answers = []
for format in FORMATS:
    with tempfile.TemporaryDirectory() as folder:
        timing, _ = affy_rma(*write_study(Path(folder), format, **STUDY))
    answers.append(timing.result)
assert all(answer == answers[0] for answer in answers)
np.savetxt(ANSWERS, np.reshape(answers[0], (-1, STUDY["arrays"])), "%.8f", "\t")
