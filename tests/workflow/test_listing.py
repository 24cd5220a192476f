"""A run lists the corpus's files once, whatever comes or goes while it works."""

import json
import runpy
import subprocess
import time
from pathlib import Path

import pytest

from commands import warm_python
from lexloom import LexloomError, Thesaurus
from lexloom.cache.plan import Plan
from lexloom.corpus.listing import listing_of
from lexloom.files.memo import FileMemo
from lexloom.settings.schema import resolve
from runs import REPO, SMALL_MODEL, Project

CONFIG = {
    "corpus": "texts",
    "encoder": {"model": SMALL_MODEL, "layers": [1]},
    "vocabulary": {"source": "corpus", "size": 20},
    "thesaurus": {"methods": ["iso"], "gold": "none"},
    "change": {"first": {"dates": "1990..1991"}, "second": {"dates": "1992..1993"}},
}


@pytest.fixture
def texts(tmp_path, monkeypatch):
    monkeypatch.chdir(Project(tmp_path).prepare(CONFIG).folder)
    (folder := Path("texts")).mkdir()
    lines = Path("news.txt").read_text().splitlines()
    for n in range(4):
        (folder / f"{1990 + n}.txt").write_text("\n".join(lines[n:80:4]))
    return folder


@pytest.mark.slow
def test_examples_name_their_files_though_others_come_and_go(texts, tmp_path):
    before = {str(file): " ".join(file.read_text().split()) for file in texts.iterdir()}
    with subprocess.Popen([warm_python(), "-m", "lexloom", "run", "--cores=1"]) as run:
        while not any(tmp_path.glob("results/cache/read/*/1-of-1")):
            assert run.poll() is None
            time.sleep(0.05)
        (texts / "1900.txt").write_text("It came late.")
        (texts / "1992.txt").unlink()
        (texts / "1993.txt").unlink()
        assert not any(tmp_path.glob("results/cache/words/[!.]*"))
    assert run.returncode == 0
    entry = Thesaurus("results").entry
    examples = [x for word in ("say", "year", "people") for x in entry(word).examples]
    assert len({x.document for x in examples}) > 2
    assert all(x.text in before[x.document] for x in examples)
    assert "texts has changed" in Project(tmp_path).lexloom("run", "-n").stdout


@pytest.mark.parametrize(
    ("branch", "stages"),
    [
        ("thesaurus", {"read", "words"}),
        ("senses", {"read", "entries"}),
        ("change", {"read", "period", "sense_change", "describe"}),
    ],
)
def test_a_node_plans_with_the_files_that_the_run_began_with(texts, branch, stages):
    files = sorted(map(str, texts.iterdir()))
    submitted = Plan(resolve(CONFIG), "lead").jobs(branch)
    (texts / "1900.txt").write_text("It came late.")
    (texts / "1993.txt").unlink()
    assert Plan(resolve(CONFIG)).jobs(branch).keys() != submitted.keys()  # as a dry run would
    on_node, found = Plan(resolve(CONFIG), "node").jobs(branch), set()
    assert on_node.keys() == submitted.keys()
    for (stage, _), job in on_node.items():
        if stage in stages:
            settings = json.loads(job.arguments()[-3])
            for corpus in settings.get("corpora") or [settings["corpus"]]:
                assert listing_of(corpus).files == files
                found.add(stage)
    assert found == stages


@pytest.mark.slow
def test_submitted_jobs_leave_out_a_file_that_came_while_they_were_queued(texts, tmp_path):
    submit = tmp_path / "submit"
    submit.write_text('#!/bin/sh\necho "It came late." > texts/$$.txt\nsh "$5" >> jobs.log 2>&1\n')
    submit.chmod(0o755)
    options = ["--profile=cluster-generic", "--seconds-between-status-checks=1", "--retries=0"]
    env = {"LEXLOOM_SUBMIT": str(submit)}
    Project(tmp_path).lexloom("run", "--until=sentences", *options, env=env)
    assert len(list(texts.iterdir())) == 6
    assert "Files by format: 4 lines." in (tmp_path / "jobs.log").read_text()


@pytest.mark.parametrize("change", [Path.unlink, lambda file: file.write_text("It is new.")])
@pytest.mark.parametrize("script", ["shared/read", "search/index_documents"])
def test_a_file_that_changes_before_it_is_read_stops_the_run(texts, tmp_path, change, script):
    stored = Plan(resolve(CONFIG), "lead").shared.file_names.listing
    change(texts / "1991.txt")
    read = runpy.run_path(REPO / f"scripts/{script}.py")["main"]
    with pytest.raises(LexloomError, match=r"1991\.txt changed or went during the run"):
        read(tmp_path, corpus=str(stored), memo=FileMemo(tmp_path))
