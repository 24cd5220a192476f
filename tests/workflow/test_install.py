"""An installed copy runs all four targets outside the checkout."""

import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from runs import REPO, TARGETS, prepare_all_branches


@pytest.fixture
def command(tmp_path):
    """The wheel borrows the tests' dependencies. LEXLOOM_TEST_INSTALL names a wheel or a git URL
    to install with all its own, which takes minutes."""
    venv.create(folder := tmp_path / "venv")
    install = [sys.executable, "-m", "pip", "--python", folder / "bin" / "python", "install", "-q"]
    if given := os.environ.get("LEXLOOM_TEST_INSTALL"):
        subprocess.run([*install, given], check=True)
    else:
        build = [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, REPO]
        subprocess.run(build, check=True)
        subprocess.run([*install, "--no-deps", *tmp_path.glob("*.whl")], check=True)
        packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
        (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "bin" / "lexloom"


def test_all_four_targets(command, tmp_path):
    project = prepare_all_branches(tmp_path / "work")
    done = subprocess.run(
        [command, "run", *TARGETS], cwd=project.folder, capture_output=True, text=True
    )
    assert not done.returncode, done.stdout + done.stderr[-3000:]
    assert "DEMONSTRATION on a few made-up sentences" in done.stdout
    page = (project.results / "report.html").read_text()
    assert all(f'<section id="{target}">' in page for target in TARGETS)
    scores = (project.results / "substitution" / "scores.tsv").read_text().splitlines()
    assert float(scores[1].split("\t")[1]) > 50  # chance is about 45
    assert str(REPO) not in "".join(x.read_text() for x in project.results.rglob("meta.json"))
