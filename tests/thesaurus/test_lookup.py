"""Look-ups, exports and outside scoring, from the published folder alone."""

import csv
import json
import shutil
from pathlib import Path

import pytest
import rdflib
from gensim.models import KeyedVectors
from rdflib.namespace import SKOS

from lexloom import LexloomError, Thesaurus
from lexloom.cli.main import main
from lexloom.files.tables import as_tsv
from lexloom.thesaurus.export.precision import gold_shares
from lexloom.thesaurus.published import Published


@pytest.fixture
def lexloom(finished, tmp_path, monkeypatch, capsys):
    shutil.copytree(finished.results / "thesaurus", tmp_path / "results" / "thesaurus")
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        main(list(map(str, arguments)))
        return capsys.readouterr().out

    return call


def test_an_inflected_form_finds_its_lemma(lexloom, finished):
    answer = json.loads(lexloom("neighbours", "Children", "--top", 3, "--json"))
    rows = [row for row in finished.neighbours("best").to_pylist() if row["word"] == "child"]
    assert (answer["word"], answer["method"]) == ("child", "best")
    assert [(n["word"], n["score"]) for n in answer["neighbours"]] == [
        (row["neighbour"], row["score"]) for row in rows[:3]
    ]
    assert {e["text"][e["start"] : e["end"]].lower() for e in answer["examples"]} <= {
        "child",
        "children",
    }
    assert [n.word for n in Thesaurus().neighbours("children", 3)] == [
        row["neighbour"] for row in rows[:3]
    ]
    assert "[child" in lexloom("neighbours", "child").lower()


def test_an_unknown_word_gets_close_spellings_or_the_reason(lexloom):
    with pytest.raises(SystemExit, match="Close spellings: government"):
        lexloom("neighbours", "goverment")
    with pytest.raises(LexloomError, match="part of speech: verb"):
        Thesaurus().neighbours("say")
    with pytest.raises(LexloomError, match="Did you mean 'pca'"):
        Thesaurus(method="pcaa")
    with pytest.raises(LexloomError, match="no thesaurus in 'elsewhere'"):
        Thesaurus("elsewhere")


def test_a_words_own_forms_are_marked_and_can_be_hidden(lexloom):
    thesaurus = Thesaurus()
    word, (variant, kind) = next(
        (w, found[0]) for w, found in Published("results").column("variants").items() if found
    )
    assert {n.word: n.variant for n in thesaurus.neighbours(word, 100)}[variant] == kind
    assert variant not in [n.word for n in thesaurus.neighbours(word, 100, hide_variants=True)]


def test_a_newer_format_is_refused(lexloom):
    meta = Path("results/thesaurus/meta.json")
    meta.write_text(json.dumps(json.loads(meta.read_text()) | {"version": 99}))
    with pytest.raises(LexloomError, match="version 99 of the format 'thesaurus'"):
        Thesaurus()


def test_tsv_and_word2vec_exports(lexloom):
    thesaurus = Thesaurus()
    rows = list(csv.DictReader(lexloom("export", "tsv", "--top", 2).splitlines(), delimiter="\t"))
    assert len(rows) == 2 * len(thesaurus.words)
    assert [row["neighbour"] for row in rows[:2]] == [
        n.word for n in thesaurus.neighbours(rows[0]["word"], 2)
    ]
    lexloom("export", "word2vec", "--out", "v.txt")
    assert KeyedVectors.load_word2vec_format("v.txt").index_to_key == thesaurus.words
    assert as_tsv([["=1+1", -0.5, "-0.50", "-0.5+1"]]) == "'=1+1\t-0.5\t-0.50\t'-0.5+1\n"


def solr_mappings(text):
    lines = (line.split(" => ") for line in text.splitlines())
    return {word: set(others.split(", ")) - {word} for word, others in lines}


@pytest.fixture(scope="module")
def plain_run(finished, tmp_path_factory):
    project = finished.copy(tmp_path_factory.mktemp("plain") / "project")
    project.build("--set=thesaurus.methods=avg,best-vectors", until="publish")
    return project


@pytest.fixture
def without_relations(lexloom, plain_run):
    shutil.rmtree("results/thesaurus")
    shutil.copytree(plain_run.results / "thesaurus", "results/thesaurus")


@pytest.mark.usefixtures("without_relations")
def test_the_search_export_is_careful(lexloom):
    thesaurus = Thesaurus()
    mappings = solr_mappings(lexloom("export", "solr", "--threshold", 0.2))
    assert len(mappings) > 20
    for word, others in mappings.items():
        assert others <= {n.word for n in thesaurus.neighbours(word, 3) if n.score >= 0.2}
        assert all(word in mappings[other] for other in others)
    assert "woman" in [n.word for n in thesaurus.neighbours("man", 3)]
    assert "man" in [n.word for n in thesaurus.neighbours("woman", 3)]
    assert "woman" not in solr_mappings(lexloom("export", "solr", "--threshold", -9)).get("man", ())
    word, (other, *_) = next(iter(mappings.items()))
    Path("yes").write_text("man\twoman\nsofa\tcouch\n")
    Path("no").write_text(f"{other.upper()},{word}\n")
    curated = solr_mappings(
        lexloom("export", "solr", "--threshold", 0.2, "--accept", "yes", "--reject", "no")
    )
    assert "woman" in curated["man"] and curated["couch"] == {"sofa"}
    assert other not in curated.get(word, ())
    assert len(solr_mappings(lexloom("export", "solr"))) < len(mappings)
    with pytest.raises(SystemExit, match="give --threshold"):
        lexloom("export", "solr", "--method", "avg")


@pytest.mark.usefixtures("without_relations")
def test_rdflib_reads_the_skos_export(lexloom):
    graph = rdflib.Graph().parse(data=lexloom("export", "skos"), format="turtle")
    assert sorted(map(str, graph.objects(None, SKOS.prefLabel))) == Thesaurus().words


def test_precision_and_coverage(lexloom):
    gold = Published("results").column("synonyms")
    pairs = [(word, other) for word in gold for other in gold[word] if word < other]
    assert (gold_shares(pairs, gold), gold_shares([], gold)) == ([100, 100, 100], [None, 0, None])
    assert "precision" in lexloom("score", "synonyms")


def test_outside_vectors_and_lists_score_as_the_run_did(lexloom):
    lexloom("export", "tsv", "--method", "pca", "--top", 100, "--out", "lists.tsv")
    rows = [line.split("\t") for line in Path("lists.tsv").read_text().splitlines()[1:]]
    Path("pairs.csv").write_text("".join(f"{row[0]};{row[2]};-{row[1]},5\n" for row in rows[::-1]))
    files = [
        "results/thesaurus/pca/vectors.txt",
        "results/thesaurus/pca/neighbours.parquet",
        "lists.tsv",
        "pairs.csv",
    ]
    scores = json.loads(lexloom("score", "thesaurus", *files, "--json"))["scores"]
    expected = [
        row["value"]
        for row in Published("results").table("scores.parquet").to_pylist()
        if row["method"] == "pca"
    ]
    for file in files:
        assert [row["value"] for row in scores if row["method"] == file] == pytest.approx(
            expected, abs=0.01
        )
