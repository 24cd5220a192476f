"""An installed copy runs all targets outside the checkout, however often it is killed."""

import os
import signal
import subprocess
import sys
import sysconfig
import time
import venv
from functools import partial
from glob import glob
from pathlib import Path

import pytest
from threadpoolctl import threadpool_limits

from lexloom.branches import BRANCHES
from runs import CASES, REPO, Project, jobs, prepare_all_branches, published_files, wordnet_at_hand

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    """The wheel borrows the tests' dependencies. LEXLOOM_TEST_INSTALL names a wheel or a git URL
    to install with all its own, which takes minutes."""
    tmp_path = tmp_path_factory.mktemp("install")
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


@pytest.fixture(scope="module")
def killed(command, tmp_path_factory):
    """All stages write through one runner; these differ in the library that holds their files."""
    project = prepare_all_branches(tmp_path_factory.mktemp("work"))
    stages = {"read", "count", "encode", "entries", "sgns", "rank_slots"}
    while more := kill_in(command, project, stages):
        stages -= more
    assert not stages
    return project


def test_all_targets(killed):
    assert "DEMONSTRATION on a few made-up sentences" in (killed.folder / "run.log").read_text()
    page = (killed.results / "report.html").read_text()
    assert all(f'<script id="{target}-data"' in page for target in BRANCHES)
    scores = (killed.results / "substitution" / "scores.tsv").read_text().splitlines()
    assert float(scores[1].split("\t")[1]) > 55  # chance is about 45
    assert str(REPO) not in "".join(x.read_text() for x in killed.results.rglob("meta.json"))


def test_every_published_file_can_be_asked_for_by_name(killed):
    names = (f"results/{name}" for name in published_files(killed.results))
    assert not jobs(killed.lexloom("run", "-n", *names))


def test_the_trained_weights_are_installed(command):
    installed = list(command.parents[1].rglob("_tree/resources/*/*.safetensors"))
    assert sorted(f"{x.parent.name}/{x.stem}" for x in installed) == [
        "polar/space",
        "relations/multilingual",
        "relations/weights",
        "senses/english",
        "senses/multilingual",
        "synonyms/english",
        "synonyms/multilingual",
    ]
    assert max(x.stat().st_size for x in installed) < 10_000_000


def kill_in(program, project, wanted):
    """Those of these stages that were writing when it died; none if the run came to its end."""
    command = [program, "run", *BRANCHES, "--cores=1"]
    log = project.folder / "run.log"
    with (
        log.open("w") as out,
        subprocess.Popen(
            command, cwd=project.folder, start_new_session=True, stdout=out, stderr=out
        ) as run,
    ):
        while run.poll() is None:
            partials = partial(glob, root_dir=project.results / "cache", recursive=True)
            if stages := {stage for stage in wanted if partials(f"{stage}/**/.*.partial")}:
                os.killpg(run.pid, signal.SIGKILL)
                return stages
            time.sleep(0.03)
    assert run.returncode == 0, log.read_text()[-3000:]
    return set()


def test_kills_change_no_result_and_leave_nothing_to_clean_up(killed, wordnet_tables, tmp_path):
    calm = prepare_all_branches(tmp_path).add_wordnet(wordnet_tables)
    calm.configure(wordnet_at_hand())
    with threadpool_limits(1):  # as under --cores=1; more threads would round otherwise
        calm.build(*BRANCHES)
    assert published_files(killed.results) == published_files(calm.results) != {}
    assert not list(killed.results.rglob("*.partial"))


def test_an_installed_copy_finds_senses(command, wordnet_tables, tmp_path):
    Project(tmp_path).prepare(wordnet_at_hand()).add_wordnet(wordnet_tables)
    settings = ["--set=vocabulary.source=corpus", "--set=contexts.min=20"]
    run = [command, "run", "senses", "--corpus", CASES / "senses.txt", *settings]
    subprocess.run(run, cwd=tmp_path, check=True, capture_output=True)
    printed = subprocess.check_output([command, "senses", "bank"], cwd=tmp_path, text=True)
    assert "2 senses in 26 uses" in printed
