"""A killed run leaves no job behind."""

import sys
import time

import psutil
import pytest

from runs import REPO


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
