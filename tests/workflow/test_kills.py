"""A run of all four targets, killed in the middle of one stage after another."""

import glob
import os
import signal
import subprocess
import sys
import time

import psutil
import pyarrow.parquet as pq

from runs import TARGETS, prepare_all_branches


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


def published_tables(project):
    files = (file for target in TARGETS for file in (project.results / target).rglob("*.parquet"))
    return {
        file.relative_to(project.results): str(pq.read_table(file).to_pylist()) for file in files
    }


def test_kills_change_no_result_and_leave_nothing_to_clean_up(tmp_path):
    calm, killed = (prepare_all_branches(tmp_path / name) for name in ("calm", "killed"))
    calm.lexloom("run", *TARGETS, "--cores=1")
    stages = set()
    while more := kill_in_a_new_stage(killed, stages):
        stages |= more
    assert stages >= {"encode", "sgns", "rank_slots"}
    assert published_tables(killed) == published_tables(calm) != {}
    assert not list(killed.results.rglob("*.partial"))


def test_a_job_ends_when_only_its_run_is_killed(tmp_path):
    project = prepare_all_branches(tmp_path)
    endless = "--set=change.sgns.epochs=1000000"
    command = [sys.executable, "-m", "lexloom", "run", "change", endless, "--cores=1"]
    with psutil.Popen(command, cwd=tmp_path, start_new_session=True) as run:
        while not list(project.results.glob("cache/sgns/.*.partial")):
            assert run.poll() is None
            time.sleep(0.1)
        jobs = run.children(recursive=True)
        run.kill()
    _, left = psutil.wait_procs(jobs, timeout=30)
    left = [job for job in left if job.status() != psutil.STATUS_ZOMBIE]
    for job in left:
        job.kill()
    assert jobs
    assert not left
