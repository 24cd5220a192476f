"""Shards, killed runs and submitted jobs give what a plain local run gives."""

import os
import shutil
import signal
import subprocess
import sys
import time

import numpy as np
import pytest

from lexloom.vectors.files import load_vectors
from runs import REPO, Project, jobs


def assert_same_vectors(one, other, method):
    words = one.neighbours(method)["word"].unique().to_pylist()
    found, expected = (
        load_vectors(project.results / "thesaurus" / method / "vectors.txt", words)
        for project in (one, other)
    )
    np.testing.assert_allclose(found.matrix, expected.matrix, atol=1e-4)


def test_a_killed_run_goes_on_and_shards_change_nothing(finished, project):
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
