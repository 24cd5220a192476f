"""The whole workflow, through real Snakemake runs."""

import csv
import json
import os
import pty
import re
import runpy
import subprocess
from contextlib import suppress

import pyarrow.parquet as pq
import pytest
from gensim.models import KeyedVectors

from commands import warm_python
from lexloom.thesaurus.published import Published
from runs import BASE_CONFIG, METHODS, REPO, Project


def test_the_published_files(finished):
    folder = finished.results / "thesaurus"
    with (folder / "scores.tsv").open() as file:
        scores = {row["method"]: row for row in csv.DictReader(file, delimiter="\t")}
    assert list(scores) == METHODS
    contextual = set(METHODS) - {"fasttext"}
    assert all(float(scores[method]["MAP"]) > 15 for method in contextual)  # chance is about 2
    assert pq.read_schema(folder / "scores.parquet").names == [
        *("method", "split", "subset", "metric", "value", "low", "high", "n")
    ]
    tested = pq.read_table(folder / "comparisons.parquet", columns=["method", "against"])
    assert {tuple(row.values()) for row in tested.to_pylist()} == {
        *((method, "avg") for method in METHODS[1:]),
        *(("combsum", part) for part in ("agg-gen-agg", "iso")),
    }
    for method in METHODS:
        table = finished.neighbours(method)
        assert table.column_names == ["word", "rank", "neighbour", "score"]
        assert table["rank"].to_pylist()[:101] == [*range(1, 101), 1]
    vectors = KeyedVectors.load_word2vec_format(folder / "pca" / "vectors.txt")
    first = finished.neighbours("pca").to_pylist()[0]
    assert vectors.most_similar(first["word"])[0] == (
        first["neighbour"],
        pytest.approx(first["score"], abs=1e-5),
    )
    meta = json.loads((folder / "avg" / "meta.json").read_text())
    assert len(meta["model_revisions"][BASE_CONFIG["encoder"]["model"]]) == 40


def test_best_beats_avg(project):
    """With the rarer words too: the 77 queries of the commoner ones cannot tell methods apart."""
    project.configure({"contexts.min": 3, "thesaurus": {"selection.count": None}})
    project.build("--set=thesaurus.methods=avg,best")
    avg, best = Published(project.results).tsv("scores.tsv")
    assert float(best["MAP"]) > float(avg["MAP"])
    assert float(best["untuned_MAP_p"]) < 0.05


def test_a_run_says_what_it_does_and_where_things_are(finished):
    printed = (finished.folder / "printed.txt").read_text()
    for part in (
        "To encode: ",
        "Disk needed",
        "R-prec",
        "Some neighbours",
        "left out",
        "report.html",
        "Next:\n  lexloom neighbours ",
    ):
        assert part in printed


def test_a_run_says_a_line_a_stage(finished):
    lines = (finished.folder / "printed.txt").read_text().partition("Scores in")[0].splitlines()
    stages = [line.split()[0] for line in lines if " job" in line]
    assert len(stages) == len(set(stages)) > len(lines) - 10
    assert "encode                   3 jobs  Token vectors." in lines


def test_a_long_stage_shows_the_time_left_on_a_terminal(project):
    command = [warm_python(), "-m", "lexloom", "run", "--set=seed=1", "--until=train_fasttext"]
    ours, theirs = pty.openpty()
    with subprocess.Popen(command, cwd=project.folder, stdout=theirs, stderr=theirs):
        os.close(theirs)
        shown = b""
        with suppress(OSError):  # how a terminal says that it has closed
            while part := os.read(ours, 4096):
                shown += part
    assert re.search(rb"fastText: +\d+%\|.*\[\d\d:\d\d<", shown)


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--set=contexts.maxx=3", "no setting 'contexts.maxx'. Did you mean 'max'?"),
        ("--corpus=nowhere", "corpus 'nowhere' does not exist"),
        ("--corpus=empty.txt", "corpus 'empty.txt' is empty"),
        ("--set=encoder.model=no-such/model", "model 'no-such/model' is not a folder"),
        ("--set=encoder.layers=7", "no layer 7 to use. Choose layers from 0 to 6"),
    ],
)
def test_faults_stop_the_run_before_any_work(finished, tmp_path, option, message):
    project = Project(tmp_path).prepare(BASE_CONFIG)
    (tmp_path / "empty.txt").touch()
    done = project.lexloom("run", option, ok=False, env={"HF_HUB_OFFLINE": "1"})
    assert done.stderr.count(message) == 1
    assert "Traceback" not in done.stderr
    assert not project.results.exists()


@pytest.mark.slow
def test_a_failed_job_shows_its_message(tmp_path):
    (tmp_path / "blank.txt").write_text("\n \n")
    project = Project(tmp_path).prepare({**BASE_CONFIG, "corpus": "blank.txt"})
    done = project.lexloom("run", "--until", "sentences", "--set=reading.strict=false", ok=False)
    assert "no file holds a sentence" in done.stdout
    (line,) = done.stderr.splitlines()  # and nothing of Snakemake's exception
    assert "the stage sentences failed. Its log: results/logs/sentences/" in line
    assert len((done.stdout + done.stderr).splitlines()) < 10
    assert not list(project.results.glob("cache/sentences/*/*"))


def test_snakemakes_own_report(project):
    project.lexloom("run", "--report", "run.html")
    assert "scores.tsv" in (project.folder / "run.html").read_text()


@pytest.mark.parametrize(
    "script", sorted(REPO.glob("scripts/[!l]*/*.py")), ids=lambda path: path.stem
)
def test_every_stage_script_has_help(script, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", [script.name, "--help"])
    with pytest.raises(SystemExit, match="0"):
        runpy.run_path(str(script), run_name="__main__")
    assert "--settings JSON" in capsys.readouterr().out
