"""Shards, killed runs and submitted jobs give what a plain local run gives."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
from snakemake_executor_plugin_slurm.utils import set_gres_string

from commands import warm_python
from lexloom.vectors.files import load_vectors
from runs import BASE_CONFIG, REPO, Project, jobs

pytestmark = pytest.mark.slow


def assert_same_vectors(one, other, method):
    words = one.neighbours(method)["word"].unique().to_pylist()
    found, expected = (
        load_vectors(project.results / "thesaurus" / method / "vectors.txt", words)
        for project in (one, other)
    )
    np.testing.assert_allclose(found.matrix, expected.matrix, atol=1e-4)


def test_a_killed_run_goes_on_and_shards_change_nothing(finished, project):
    shutil.rmtree(project.results / "cache" / "encode")  # or the shards would only copy from it
    sharded = ["--set=compute.shards=2", "--set=thesaurus.methods=[agg-gen-agg,fasttext]"]
    command = [sys.executable, "-m", "lexloom", "run", *sharded]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=project.folder, start_new_session=True, **quiet) as run:
        try:
            while not any(project.results.glob("cache/count/*/?-of-2")):
                assert run.poll() is None
                time.sleep(0.1)
            assert "Another run is writing" in project.lexloom("run", ok=False).stderr
            while len(list(project.results.glob("logs/encode/*/?-of-2.log"))) < 2:
                assert run.poll() is None
                time.sleep(0.1)
        finally:
            os.killpg(run.pid, signal.SIGKILL)
    ran = jobs(project.lexloom("run", *sharded))
    assert ran["encode"] == 1
    assert "count" not in ran
    assert project.neighbours("fasttext") == finished.neighbours("fasttext")
    assert_same_vectors(project, finished, "agg-gen-agg")


def test_the_generic_profile_submits_jobs_that_need_no_network(finished, project):
    submit = project.folder / "submit"
    submit.write_text(
        '#!/bin/sh\necho "$1 $2 $3 $4" >> requests.txt\n'
        'HF_HUB_OFFLINE=1 sh "$5" >> jobs.log 2>&1 &\necho $!\n'
    )
    submit.chmod(0o755)
    for stage in ("encode/*", "vectors/avg-*", "neighbours/avg-*"):
        for folder in project.results.glob(f"cache/{stage}"):
            shutil.rmtree(folder)
    target = "results/thesaurus/avg/neighbours.parquet"
    (project.folder / target).unlink()
    options = ["--profile=cluster-generic", "--seconds-between-status-checks=1"]
    (project.results / "report.html").unlink()
    project.lexloom(
        "run", target, "results/report.html", *options, env={"LEXLOOM_SUBMIT": str(submit)}
    )
    requests = [line.split() for line in (project.folder / "requests.txt").read_text().splitlines()]
    assert len(requests) == 4  # encode, vectors, neighbours, report_page
    assert all(int(number) > 0 for request in requests for number in request[:3])
    assert project.neighbours("avg") == finished.neighbours("avg")


def scripts(folder, **bodies):
    """Executable files, by the variable that names each. Their folder's name has a space."""
    (folder / "my scripts").mkdir()
    files = {f"LEXLOOM_{name.upper()}": folder / "my scripts" / name for name in bodies}
    for file, body in zip(files.values(), bodies.values(), strict=True):
        file.write_text(f"#!/bin/sh\n{body}\n")
        file.chmod(0o755)
    return {variable: str(file) for variable, file in files.items()}


SUBMIT_ONE = ["run", "--until=read", "--profile=cluster-generic"]


@pytest.mark.timeout(120)
def test_a_job_that_the_scheduler_killed_is_submitted_again(tmp_path):
    env = scripts(
        tmp_path,
        submit='if mkdir tried 2>&-; then echo killed; else sh "$5" >&2; echo "ended-$?"; fi',
        status='echo "$1" >> asked; [ "$1" = ended-0 ] && echo success || echo failed',
    )
    project = Project(tmp_path).prepare(BASE_CONFIG)
    project.lexloom(*SUBMIT_ONE, "--seconds-between-status-checks=1", env=env)
    assert (tmp_path / "asked").read_text().split() == ["killed", "ended-0"]
    assert any(project.results.glob("cache/read/*/*"))


@pytest.mark.timeout(240)
def test_without_a_status_script_a_killed_job_is_noticed_and_a_queued_one_awaited(tmp_path):
    env = scripts(
        tmp_path,
        submit='cp "$5" spooled; if mkdir tried 2>&-; then timeout -s KILL 1 sh spooled; '
        "else sleep 44; sh spooled; fi > jobs.log 2>&1 &",
        sleep=f"exec {shutil.which('sleep')} $(($1 * 25))e-2",  # time passes four times as fast
    )
    env["PATH"] = f"{tmp_path / 'my scripts'}{os.pathsep}{os.environ['PATH']}"
    project = Project(tmp_path).prepare(BASE_CONFIG)
    done = project.lexloom(*SUBMIT_ONE, "--seconds-between-status-checks=1", env=env)
    assert done.stderr.count("the scheduler has killed it, perhaps for passing its 1500 MB") == 1
    assert any(project.results.glob("cache/read/*/*"))


@pytest.mark.timeout(120)
def test_an_interrupted_run_cancels_its_jobs(tmp_path):
    env = os.environ | scripts(
        tmp_path, submit="echo 7", status="touch asked; echo running", cancel='echo "$@" > ended'
    )
    Project(tmp_path).prepare(BASE_CONFIG)
    command = [sys.executable, "-m", "lexloom", *SUBMIT_ONE, "--seconds-between-status-checks=5"]
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # tests started with & ignore it
    with subprocess.Popen(command, cwd=tmp_path, env=env, preexec_fn=heed) as run:
        try:
            while not (tmp_path / "asked").exists():
                assert run.poll() is None
                time.sleep(0.1)
            time.sleep(1.5)  # the job is off the executor's list while its status is asked for
            run.send_signal(signal.SIGINT)
            run.wait(60)
        finally:
            run.kill()
    assert (tmp_path / "ended").read_text() == "7\n"


@pytest.mark.parametrize(
    "options",
    [
        ["--default-resources", "gpu_model=a100"],
        ["--set-resources", "encode:gpu_model=a100", "vectors:gpu_model=a100"],
    ],
)
def test_only_jobs_that_use_a_gpu_ask_for_its_model(tmp_path, options):
    project = Project(tmp_path).prepare(BASE_CONFIG)
    settings = ["--set=compute.device=cuda", "--set=thesaurus.methods=[avg]"]
    printed = project.lexloom("run", "-n", "--verbose", *settings, *options).stdout
    asked = {
        rule: set_gres_string(SimpleNamespace(resources=resources(line)))
        for rule, line in re.findall(r"^rule (\w+):$.*?^ +resources: (.*?)$", printed, re.M | re.S)
    }
    assert asked["encode"] == " --gpus=a100:1"
    assert asked["read"] == asked["vectors"] == asked["report_page"] == ""


@pytest.mark.parametrize(
    ("methods", "epochs", "threads"),
    [("avg", 10**5, 4), ("avg,fasttext", 5, 4), ("avg,fasttext", 10**5, 2)],
)
def test_an_encoding_does_not_wait_for_a_long_job_on_one_core(tmp_path, methods, epochs, threads):
    project = Project(tmp_path).prepare(BASE_CONFIG)
    project.configure({"thesaurus": {"methods": methods, "fasttext": {"epochs": epochs}}})
    printed = project.lexloom("run", "-n", "--verbose", "--cores=4").stdout
    assert max(map(int, re.findall(r"^ +threads: (\d+)$", printed, re.M))) == threads


def resources(line):
    pairs = (part.split("=", 1) for part in line.split(", "))
    return {name: int(value) if value.isdigit() else value for name, value in pairs}


def test_environment_modules_leave_jobs_with_this_python(tmp_path):
    project = Project(tmp_path).prepare(BASE_CONFIG)
    done = project.lexloom("run", "-np", "--until=read", "--sdm", "env-modules")
    assert f"{shlex.quote(warm_python())} -P " in done.stdout + done.stderr


@pytest.mark.skipif(not os.environ.get("LEXLOOM_TEST_SLURM"), reason="see docs/clusters.md")
def test_slurm_gives_the_scores_of_a_local_run(tmp_path):
    """LEXLOOM_TEST_SLURM names a folder in which `lexloom run` has run with the defaults."""
    local, cluster = Project(os.environ["LEXLOOM_TEST_SLURM"]), Project(tmp_path)
    if (local.folder / "resources").exists():
        shutil.copytree(local.folder / "resources", tmp_path / "resources")
    options = ["--slurm-status-command=squeue", "--slurm-no-account", "--cores=2"]
    quick = ["--slurm-init-seconds-before-status-checks=2", "--seconds-between-status-checks=2"]
    done = cluster.lexloom("run", "--profile=slurm", *options, *quick)
    assert "submitted with SLURM jobid" in done.stdout + done.stderr
    found, expected = (
        (p.results / "thesaurus" / "scores.tsv").read_text() for p in (cluster, local)
    )
    assert found == expected


def test_a_node_needs_no_other_branch_for_the_report(tmp_path):
    """This is how an executor calls Snakemake there."""
    options = [
        "--target-jobs=report_page:",
        "--allowed-rules=report_page",
        "--mode=remote",
        "--force",
    ]
    Project(tmp_path).call("snakemake", "-s", REPO / "Snakefile", "--cores=1", *options)
    assert (tmp_path / "results" / "report.html").exists()
