"""Folders in which tests run the real commands."""

import os
import re
import runpy
import shutil
import sys
from collections import Counter, defaultdict
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

import pyarrow.parquet as pq
import pytest
import yaml

from commands import run_module
from lexloom.branches import BRANCHES
from lexloom.cache.plan import Plan
from lexloom.cli.main import make_parser
from lexloom.cli.options import settings_from
from lexloom.corpus.sources import gensim_data
from lexloom.files.hashes import file_digest
from lexloom.settings.config_files import read_assignment
from lexloom.settings.schema import resolve
from lexloom.settings.section import merge
from lexloom.steps.step import with_ancestors
from lexloom.thesaurus.steps import FERRETS_CHAIN

REPO = Path(__file__).parents[1]
CASES = REPO / "tests" / "cases"
WORDNET = REPO / "resources" / "wordnet-3.0"
SMALL_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
METHODS = [*FERRETS_CHAIN, "best"]
BASE_CONFIG = {
    "corpus": ["news.txt"],
    "contexts": {"max": 6},
    "encoder": {"model": SMALL_MODEL, "layers": [2]},
    "thesaurus": {
        "methods": METHODS,
        "selection": {"count": 4},
        "fasttext": {"dimensions": 20, "epochs": 2},
    },
}


class Project:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.results = self.folder / "results"

    def prepare(self, config):
        self.folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(gensim_data("lee_background.cor"), self.folder / "news.txt")
        (self.folder / "config.yaml").write_text(yaml.safe_dump(config))
        return self

    def configure(self, changes):
        file = self.folder / "config.yaml"
        file.write_text(yaml.safe_dump(merge(yaml.safe_load(file.read_text()), changes)))

    def add_wordnet(self, tables):
        """Its tables take longer than the rest of a small run, and have one key in all projects."""
        shutil.copytree(tables, self.results / "cache" / "wordnet" / tables.name)
        return self

    def copy(self, folder):
        shutil.copytree(self.folder, folder)
        return Project(folder)

    def call(self, module, *arguments, ok=True, env=None):
        done = run_module(module, arguments, self.folder, env)
        assert (done.returncode == 0) == ok, done.stdout[-3000:] + done.stderr[-6000:]
        return done

    def lexloom(self, *arguments, **options):
        return self.call("lexloom", *arguments, **options)

    def build(self, *arguments, until=None):
        """What `lexloom run` does with these targets and settings, but in this process.

        It spares the start of Snakemake, and each job's imports. Returns the jobs by stage.
        """
        options, targets = make_parser().parse_known_args(["run", *map(str, arguments)])
        with chdir(self.folder):
            plan = Plan(settings_from(options), "lead")
            plan.asked += targets or BRANCHES[:1]
            steps = [*plan.steps(plan.asked), plan.report().step]
            if until:
                steps = list(with_ancestors(step for step in steps if step.stage == until))
            for step in steps:
                if step.check and not plan.is_finished(step):
                    step.check()
            planned = (job for step in steps for job in plan.jobs_of(step))
            return Counter(run_job(job) for job in planned if not job.is_finished())

    def pending(self, *settings):
        """The jobs, by rule, that a run with these settings would start."""
        return jobs(self.lexloom("run", "-n", *(f"--set={setting}" for setting in settings)))

    def neighbours(self, method):
        return pq.read_table(self.results / "thesaurus" / method / "neighbours.parquet")


def wordnet_at_hand():
    """The setting that spares a project the download."""
    return {"wordnet": str(WORDNET)} if WORDNET.exists() else {}


def run_job(job):
    with patch("sys.argv", job.arguments()):
        runpy.run_path(sys.argv[0], run_name="__main__")
    return job.step.stage


def prepare_all_branches(folder):
    """The smallest run of all targets, and a repeatable one."""
    from tiny_models import shrink  # it imports torch

    sgns = {"epochs": 1, "dimensions": 8, "threads": 1}
    project = Project(folder).prepare(
        {
            "corpus": "news.txt",
            "encoder": {"model": SMALL_MODEL, "layers": [1]},
            "vocabulary": {"source": "corpus", "size": 50, "lemmas": False},
            "thesaurus": {"methods": ["iso"], "gold": "none"},
            "search": {"model": str(shrink(SMALL_MODEL, Path(folder) / "tiny-encoder"))},
            "senses": {"size": 2, "uses": 6, "background": 0},
            "change": {"planted": 2, "methods": ["op"], "sgns": sgns},
            # `best` is made for a masked language model, and the small one is none.
            "substitution": {
                "methods": ["best"],
                "variants.best.encoder.model": "bert-base-uncased",
            },
            "polar": {"poles": "poles.csv", "methods": ["projection"]},
        }
    )
    (project.folder / "poles.csv").write_text("heat,cold,a cold day\nheat,hot,a hot day\n")
    return project


def jobs(done):
    """By rule, from what `lexloom run` or Snakemake itself printed."""
    text = done.stdout + done.stderr
    found = Counter(re.findall(r"^(?:local)?rule (\w+):", text, re.MULTILINE))
    return found + Counter(
        {x: int(n) for x, n in re.findall(r"^(\w+) +(\d+) job[s ]  ", text, re.M)}
    )


def plan(*layers, branch="thesaurus"):
    """Each layer is a mapping, or an assignment as --set takes it."""
    planned = Plan(resolve(*(read_assignment(x) if isinstance(x, str) else x for x in layers)))
    return planned, planned.steps([branch])


def stages(*layers, branch="thesaurus"):
    """The keys of each stage's steps."""
    planned, steps = plan(*layers, branch=branch)
    found = defaultdict(set)
    for step in steps:
        found[step.stage].add(planned.keys.of(step).key)
    return found


def published_methods(*layers, branch="thesaurus"):
    return plan(*layers, branch=branch)[1][-1].settings["folders"][""]["meta"]["methods"]


def published_files(results):
    """Digests of all but the metadata, which names the settings as they were spelt."""
    files = (file for target in BRANCHES for file in (results / target).rglob("[!.]*.*"))
    return {
        file.relative_to(results).as_posix(): file_digest(file)
        for file in files
        if file.name != "meta.json"
    }


def copy_of_the_code(folder):
    ignored = shutil.ignore_patterns("__pycache__", "wordnet-3.0")
    for name in ("scripts", "workflow", "profiles", "envs", "resources"):
        shutil.copytree(REPO / name, folder / name, ignore=ignored)
    shutil.copy(REPO / "Snakefile", folder)
    return folder


def need(found, what):
    """Skip where a program is missing, but never in CI, which installs them all."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
    return found
