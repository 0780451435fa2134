"""Runs each NAME.test.js of this folder in Node: the pages' logic, without a browser."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.programs import unavailable

HERE = Path(__file__).parent


@pytest.mark.parametrize("path", sorted(HERE.glob("*.test.js")), ids=lambda path: path.name)
def test_in_node(path):
    node = shutil.which("node") or unavailable("Node.js is not installed")
    command = [node, "--import", (HERE / "empty-page.js").as_uri(), "--test", str(path)]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60, check=False)
    assert run.returncode == 0, run.stdout + run.stderr
