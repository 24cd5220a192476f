"""The whole workflow, through real Snakemake runs."""

import csv
import json
import os
import runpy
import shutil

import pyarrow.parquet as pq
import pytest
from gensim.models import KeyedVectors

from lexloom.settings.schema import Settings
from runs import BASE_CONFIG, REPO, Project, jobs

METHODS = Settings().thesaurus.methods
LAST = {"publish", "score", "report_page", "thesaurus"}


def test_the_published_files(finished):
    folder = finished.results / "thesaurus"
    with (folder / "scores.tsv").open() as file:
        scores = {row["method"]: row for row in csv.DictReader(file, delimiter="\t")}
    assert list(scores) == METHODS
    contextual = set(METHODS) - {"fasttext", "combsum"}
    assert all(float(scores[method]["MAP"]) > 15 for method in contextual)  # chance is about 2
    assert pq.read_schema(folder / "scores.parquet").names == [
        *("method", "split", "subset", "metric", "value", "low", "high", "n")
    ]
    tested = pq.read_table(folder / "comparisons.parquet", columns=["method", "against"])
    assert {tuple(row.values()) for row in tested.to_pylist()} == {
        *((method, "avg") for method in METHODS[1:]),
        *(("combsum", part) for part in ("agg-gen-agg", "fasttext")),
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


def test_a_run_says_what_it_does_and_where_things_are(finished):
    printed = (finished.folder / "printed.txt").read_text()
    for part in (
        "To encode: ",
        "Disk needed",
        "R-prec",
        "Some neighbours",
        "left out",
        "report.html",
    ):
        assert part in printed


def test_a_second_run_starts_no_job(project):
    done = project.lexloom("run")
    assert not jobs(done)
    assert "R-prec" in done.stdout


def test_a_setting_reruns_its_stage_and_what_follows(project):
    after_vectors = {"neighbours", "fuse", "publish_vectors", "publish_words", *LAST}
    pending = project.pending("thesaurus.selection.strategy=uniform")
    assert set(pending) == {"selection", "vectors", *after_vectors}
    assert pending["vectors"] == 5
    pending = project.pending("thesaurus.paragram.margin=0.5")
    assert set(pending) == {"vectors", *after_vectors}
    assert pending["vectors"] == pending["neighbours"] == 3
    assert not project.pending("compute.device=cpu", "thesaurus.paragram.pull=0.000000001")


def test_adding_a_method_keeps_the_others_and_going_back_is_free(project):
    (project.folder / "lexicon.txt").write_text("minister plane\n")
    before = (project.results / "thesaurus" / "avg" / "neighbours.parquet").stat().st_mtime_ns
    more = [
        "--set=thesaurus.methods=[avg,retrofit]",
        "--set=thesaurus.retrofit.lexicon=lexicon.txt",
    ]
    ran = jobs(project.lexloom("run", *more))
    assert set(ran) == {"retrofit", "neighbours", "publish_vectors", "publish_words", *LAST}
    assert (
        project.results / "thesaurus" / "avg" / "neighbours.parquet"
    ).stat().st_mtime_ns == before
    assert project.lexloom("neighbours", "minister", "--top=1").stdout.count(" plane ") == 1
    assert set(project.pending()) == {"score", "publish_words", "report_page", "thesaurus"}
    removed = project.lexloom("clean").stdout.splitlines()[:-1]
    assert [path.split("/")[2] for path in removed] == ["neighbours", "retrofit"]
    assert not any((project.folder / path).exists() for path in removed)
    assert set(project.pending()) == {"score", "publish_words", "report_page", "thesaurus"}


def test_a_corpus_replaced_by_an_older_file_is_noticed(project):
    os.utime(project.folder / "news.txt", (0, 0))
    assert {"read", "encode"} <= set(project.pending())


def test_code_changes_rerun_only_what_uses_the_code(project, tmp_path):
    tree = tmp_path / "another checkout"
    for name in ("scripts", "workflow", "envs"):
        shutil.copytree(REPO / name, tree / name)
    shutil.copy(REPO / "Snakefile", tree)

    def after_editing(module, text, *options):
        with (tree / "scripts" / "lexloom" / module).open("a") as file:
            file.write(text)
        return project.call("snakemake", "-n", "-s", tree / "Snakefile", *options)

    assert not jobs(after_editing("encoder/engine.py", '\n# a comment\n"""A docstring."""\n'))
    assert jobs(after_editing("thesaurus/fusion.py", "x = 1\n")) == dict.fromkeys(
        {"fuse", *LAST}, 1
    )
    assert jobs(after_editing("thesaurus/methods/pca.py", "x = 1\n"))["vectors"] == 1
    done = after_editing("encoder/packed.py", "x = 1\n")
    assert "encode" in jobs(done)
    assert "long work will be redone: encode" in done.stderr
    kept = after_editing("encoder/packed.py", "", "--config", "compute={keep_cached: true}")
    assert "encode" not in jobs(kept)
    assert "fuse" in jobs(kept)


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


def test_a_failed_job_shows_its_message(tmp_path):
    (tmp_path / "blank.txt").write_text("\n \n")
    project = Project(tmp_path).prepare({**BASE_CONFIG, "corpus": "blank.txt"})
    done = project.lexloom("run", "--until", "sentences", ok=False)
    assert "no file holds a sentence" in done.stdout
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
