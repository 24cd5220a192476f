# The run's plan, and the functions through which a rule finds its jobs in it.
#
# The plan (scripts/lexloom/plan) turns settings into jobs. A job's folder is named for a hash of its
# settings and inputs, so variants share equal work and different settings coexist.

import sys
from pathlib import Path

ROOT = Path(str(workflow.current_basedir)).resolve().parents[1]
sys.path.insert(0, str(ROOT / "scripts"))

from lexloom.cli.summary import announce
from lexloom.plan.start import start

plan = start(
    config,
    ROOT,
    as_module=ROOT != Path(workflow.basedir).resolve(),
    is_main=workflow.is_main_process,
)
ENV = str(ROOT / "envs" / "lexloom.yaml")
RUN = "{params.command} --settings {params.settings:q} --code {params.code} 2> {log:q}"
# An unactivated virtual environment is not on PATH; a rule's conda environment is.
IN_ENV = bool(workflow.deployment_settings.deployment_method)
PYTHON = "python" if IN_ENV else sys.executable
FILES = {}  # what each branch publishes


def branch_files(branch):
    def files(wildcards):
        if branch in plan.faults:
            raise plan.faults[branch]
        return [*FILES[branch], out("report.html")]

    return files


def out(path):
    return str(plan.output / path)


def cached(stage):
    return directory(out("cache/{stage,%s}/{job}" % stage))


def job(wildcards, stage):
    """Cached stages are named by a wildcard, published ones by their rule."""
    stage = stage or wildcards.stage
    return plan.jobs[stage, wildcards.get("job") or plan.names(stage)[0]]


def job_inputs(stage=None):
    return lambda wildcards: job(wildcards, stage).needed


def job_params(stage=None):
    """A change in any of these re-runs the job, except in `command`, as that takes `output`."""
    return {
        "settings": lambda wildcards: job(wildcards, stage).settings,
        "code": lambda wildcards: job(wildcards, stage).code,
        "files": lambda wildcards: job(wildcards, stage).files,
        "command": lambda wildcards, output: job(wildcards, stage).command(PYTHON),
    }


def job_threads(wildcards):
    return job(wildcards, None).step.needs.threads


def job_resources(stage=None):
    return {
        "mem_mb": lambda wildcards, attempt: job(wildcards, stage).mem_mb(attempt),
        "runtime": lambda wildcards, attempt: job(wildcards, stage).minutes(attempt),
        "gpu": lambda wildcards: int(job(wildcards, stage).step.needs.gpu),
    }
