"""A run of all four targets, killed in the middle of one stage after another."""

import glob
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from runs import REPO, TARGETS, prepare_all_branches, published_files


def kill_in_a_new_stage(project, spared):
    """The stages that were writing when it died; none if the run came to its end."""
    command = [sys.executable, "-m", "lexloom", "run", *TARGETS, "--cores=1"]
    log = project.folder / "run.log"
    with (
        log.open("w") as out,
        subprocess.Popen(
            command, cwd=project.folder, start_new_session=True, stdout=out, stderr=out
        ) as run,
    ):
        while run.poll() is None:
            partials = glob.glob("**/.*.partial", root_dir=project.results, recursive=True)
            if stages := {x.removeprefix("cache/").split("/")[0] for x in partials} - spared:
                os.killpg(run.pid, signal.SIGKILL)
                return stages
            time.sleep(0.01)
    assert run.returncode == 0, log.read_text()[-3000:]
    return set()


def test_kills_change_no_result_and_leave_nothing_to_clean_up(tmp_path):
    calm, killed = (prepare_all_branches(tmp_path / name) for name in ("calm", "killed"))
    calm.lexloom("run", *TARGETS, "--cores=1")
    stages = set()
    while more := kill_in_a_new_stage(killed, stages):
        stages |= more
    assert stages >= {"encode", "sgns", "rank_slots"}
    assert published_files(killed.results) == published_files(calm.results) != {}
    assert not list(killed.results.rglob("*.partial"))


@pytest.mark.parametrize("module", [["lexloom", "run"], ["snakemake", "-s", REPO / "Snakefile"]])
def test_a_job_ends_when_only_its_run_is_killed(project, module):
    """This one never lets go of the interpreter, so no thread of its own could end it."""
    (project.folder / "slow.py").write_text(
        "def word_vector(tokens):\n    open('begun', 'w').close()\n    return 9**9**99\n"
    )
    project.configure({"thesaurus": {"methods": ["slow"], "variants.slow.method": "slow.py"}})
    command = [sys.executable, "-m", *module, "--cores=1"]
    with psutil.Popen(command, cwd=project.folder, start_new_session=True) as run:
        while not (project.folder / "begun").exists():
            assert run.poll() is None
            time.sleep(0.1)
        jobs = run.children(recursive=True)
        run.kill()
        _, left = psutil.wait_procs(jobs, timeout=5)
    left = [job for job in left if job.status() != psutil.STATUS_ZOMBIE]
    for job in left:
        job.kill()
    assert jobs
    assert not left
