"""What `--out` may replace, and what it may not."""

import json
import os
from pathlib import Path

import pytest

from reviewed import HEADER, small_project

FORMATS = ["tsv", "solr", "elasticsearch", "elasticsearch-api", "querqy", "skos", "tbx", "word2vec"]
RULES = "car => car, motor car\nmotor car => motor car, car\n"  # as an export writes them
KEPT = {
    "decisions.tsv": HEADER + "couch\tsofa\tsynonym\n",
    "text/a.txt": "The car stopped.\n",
    "other.yaml": "seed: 1\n",
    "weights.safetensors": "\0\1",
    "by-hand.txt": RULES + "tv, television\n",
    "one-way.txt": "tv => tv, television\n",
    "appended.txt": RULES + "auto => auto, car\n",
    "noted.tsv": "word\trank\tneighbour\tscore\tfrequency\tvariant\tnote\n",
    "their-vectors.txt": "1 1\ncar 0.5\n",
    "results/report.html": "<!doctype html>",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(small_project(tmp_path).folder)
    Path("text").mkdir()
    return tmp_path


@pytest.fixture
def refused(export):
    def refused(out, message, *options, form="solr"):
        file = Path(os.path.realpath(Path(out).expanduser()))
        before = file.exists() and file.read_bytes()
        with pytest.raises(SystemExit, match=message):
            export(form, f"--out={out}", *options)
        assert (file.exists() and file.read_bytes()) == before

    return refused


@pytest.mark.parametrize("name", KEPT)
def test_a_file_that_is_no_export_is_left_alone(refused, name):
    Path(name).write_text(KEPT[name])
    refused(name, "Give --out another name")


@pytest.mark.parametrize("name", ["config.yaml", "decisions.tsv", "sense-edits.tsv"])
def test_the_projects_files_are_refused_while_empty_or_missing(refused, name):
    refused(name, "is the file of (the )?setting")


@pytest.mark.parametrize("option", ["--accept", "--reject"])
def test_an_export_that_the_command_reads_is_left_alone(refused, option):
    Path("old.txt").write_text(RULES)
    refused("old.txt", f"is the file of {option}", option, "./old.txt")


def test_an_export_that_the_run_reads_is_left_alone_under_any_name(refused, folder, monkeypatch):
    Path("gold.csv").write_text(RULES)  # the finished run's gold
    Path("link").symlink_to("gold.csv")
    Path("here").symlink_to(".")
    os.link("gold.csv", "hard")
    monkeypatch.setenv("HOME", str(folder))
    for name in ("link", "hard", "here/gold.csv", "missing/../gold.csv", "~/gold.csv"):
        refused(name, "setting 'thesaurus.gold'")
    Path("config.yaml").write_text("thesaurus.variants:\n  mine: {retrofit.lexicon: next.txt}\n")
    Path("next.txt").write_text(RULES)
    monkeypatch.chdir("text")
    refused("../next.txt", "retrofit.lexicon", "--results=../results")


def test_a_runs_results_are_left_alone_but_exports_may_lie_among_them(refused, export):
    vectors, meta = "results/thesaurus/iso/vectors.txt", Path("results/thesaurus/meta.json")
    refused(vectors, "a run's own results", form="word2vec")  # the first release listed no files
    meta.write_text(json.dumps(json.loads(meta.read_text()) | {"sizes": {"iso/vectors.txt": 1}}))
    refused(vectors, "a run's own results", form="word2vec")
    for _ in range(2):
        export("solr", "--out=results/thesaurus/best/synonyms.txt")
    assert Path("results/thesaurus/best/synonyms.txt").read_text() == export("solr").out


@pytest.mark.parametrize("form", FORMATS)
def test_last_months_export_is_replaced(export, form):
    Path("config.yaml").write_text("corpus: '*.txt'\n")
    export(form, "--out=synonyms.txt")
    Path("decisions.tsv").write_text(KEPT["decisions.tsv"])
    export(form, "--out=synonyms.txt")
    assert Path("synonyms.txt").read_text() == export(form).out != ""
