"""The branch's stages in one process, on a few words."""

import pytest

from lexloom import LexloomError, Thesaurus
from lexloom.files.artifacts import read_meta
from lexloom.lexicon import wordnet_source
from lexloom.thesaurus.commands import announce
from lexloom.thesaurus.published import Published
from runs import SMALL_MODEL, Project, published_methods, wordnet_at_hand

METHODS = ["avg", "agg-gen-agg", "fasttext", "combsum", "retrofit", "best-vectors", "best"]
CONFIG = {
    "corpus": "news.txt",
    "encoder": {"model": SMALL_MODEL, "layers": [1]},
    "vocabulary": {"source": "corpus", "size": 40, "lemmas": False},
    "contexts": {"max": 3},
    "thesaurus": {
        "gold": "gold.csv",
        "selection": {"strategy": "closest", "count": 2},
        "fasttext": {"dimensions": 8, "epochs": 1},
        "retrofit": {"lexicon": "gold.csv"},
    },
}


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("stages")).prepare(CONFIG)
    (project.folder / "gold.csv").write_text("people,police\nyear,day,today\n")
    return project


def test_each_method_lists_every_other_word_and_is_scored(small):
    small.build(f"--set=thesaurus.methods={','.join(METHODS)}")
    for method in METHODS:
        thesaurus = Thesaurus(small.results, method)
        found = thesaurus.neighbours("people", 100)
        assert {x.word for x in found} == set(thesaurus.words) - {"people"}
        assert [x.score for x in found] == sorted((x.score for x in found), reverse=True)
        assert thesaurus.has_relations == (method == "best")
    scores = {x["method"]: float(x["MAP"]) for x in Published(small.results).tsv("scores.tsv")}
    assert list(scores) == METHODS and scores["retrofit"] > scores["avg"]  # it was given the gold
    steps = read_meta(small.results / "thesaurus" / "best-vectors")["settings"]["steps"]
    assert steps[-1]["rerank"] == 0.4


@pytest.mark.slow
def test_ones_own_corpus_gets_best_alone_and_a_way_to_its_baseline(small, capsys):
    small.build()
    capsys.readouterr()
    announce(str(small.results))
    printed = capsys.readouterr().out
    assert Published(small.results).methods == ["best"]
    assert "vs avg" not in printed and "--set thesaurus.methods=avg,best" in printed
    assert "This run built one method" in (small.results / "report.html").read_text()


@pytest.mark.parametrize("name", ["best-1", "best-2"])
def test_a_numbered_recipe_is_unknown(name):
    with pytest.raises(LexloomError, match=f"There is no method or variant '{name}'"):
        published_methods(f"thesaurus.methods={name}")


def test_later_jobs_need_no_wordnet_but_their_stages(wordnet_tables, tmp_path, monkeypatch):
    looking_up = {"methods": ["best"], "gold": "none", "relations": {"lexicon": "wordnet"}}
    project = Project(tmp_path).prepare(CONFIG | wordnet_at_hand() | {"thesaurus": looking_up})
    monkeypatch.setattr(wordnet_source, "_is_wordnet_3", lambda folder: False)
    monkeypatch.setattr(wordnet_source, "download", pytest.fail)
    assert project.add_wordnet(wordnet_tables).build()["relations"] == 1
    assert Published(project.results).method_meta["relations_lexicon"] == "wordnet"
