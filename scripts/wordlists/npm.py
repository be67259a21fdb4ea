"""Reads a file from an npm package."""

import subprocess
import tarfile
import tempfile
from pathlib import Path


def from_npm(package: str, file: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["npm", "pack", "--silent", package], cwd=folder, check=True, capture_output=True)
        with tarfile.open(next(Path(folder).iterdir())) as archive:
            return archive.extractfile(f"package/{file}").read().decode()
