"""The code of the first release, from the repository's history."""

import subprocess
from pathlib import Path

FIRST_RELEASE = "d156e12"


def first_release(folder: Path) -> Path:
    """Unpack it in `folder`, once, and give its root."""
    if not (root := folder / FIRST_RELEASE).exists():
        export = ["git", "archive", f"--prefix={FIRST_RELEASE}/", FIRST_RELEASE]
        packed = subprocess.check_output(export, cwd=Path(__file__).parents[1])
        subprocess.run(["tar", "-x", "-C", folder], input=packed, check=True)
    return root
