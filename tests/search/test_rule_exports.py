"""The exports' text, users' corrections, and where an export may go."""

import json
import re
import shutil
from pathlib import Path

import pytest

from lexloom.corpus import sources
from lexloom.search.commands import EXPORTS
from lexloom.search.rules import write_rules
from runs import REPO


def mappings(text):
    lines = (line.split(" => ") for line in text.splitlines() if line[0] != "#")
    return {key: [x.partition("|")[0] for x in rest.split(", ")] for key, rest in lines}


def test_decisions_hold_for_every_form(lexloom):
    rows = "sofas\tCouches\trejected\nsettee\tsofa\tsynonym\n"
    rows += "light\tbulb\tnarrower\nvoltec\tvoltek\tvariant\n"
    Path("decisions.tsv").write_text(f"word\tneighbour\trelation\n{rows}")
    found = mappings(lexloom("export", "solr"))
    assert "sofa" not in found.get("couch", []) + found.get("couches", [])
    assert "sofa" in found["settees"] and "settee" in found["sofas"]
    assert "bulb" in found["lights"] and "light" not in found.get("bulb", [])
    assert "voltec" not in found and found["voltek"] == ["voltek", "voltec"]
    sure = json.loads(lexloom("export", "meilisearch"))
    assert "sofa" in sure["settee"] and "light" not in sure


def test_the_files_of_accept_and_reject_have_the_last_word(lexloom):
    Path("yes.txt").write_text("ice-box => refrigerator\nc++ => drill\n")
    Path("no.csv").write_text("Refrigerators,fridge\n")
    found = mappings(lexloom("export", "solr", "--accept=yes.txt", "--reject=no.csv"))
    assert found["ice box"][:2] == ["ice", "box"] and "refrigerator" in found["ice box"]
    assert "ice" not in found.get("refrigerator", []) and "fridge" not in found
    assert "c" not in found


def test_plain_lists_take_only_words_that_mean_the_same(lexloom, rules):
    sure = json.loads(lexloom("export", "meilisearch"))
    kinds = {rules[word, other].kind for word in sure for other in sure[word]}
    assert sure["couch"] == ["sofa"] and kinds.isdisjoint({"related", "narrower"})
    items = json.loads(lexloom("export", "typesense"))["items"]
    assert {x["root"]: x["synonyms"] for x in items} == sure
    assert mappings(lexloom("export", "elasticsearch")) == {x: [x, *sure[x]] for x in sure}
    assert len(json.loads(lexloom("export", "elasticsearch-api"))["synonyms_set"]) == len(sure)


def test_querqy_gets_the_strengths(lexloom, rules):
    block = f"couches =>\n  SYNONYM({rules['couch', 'sofa'].strength:.2f}): sofa\n"
    assert block in lexloom("export", "querqy")


@pytest.mark.parametrize("form", EXPORTS)
def test_an_export_replaces_only_its_like_and_is_never_read_as_text(lexloom, form):
    for _ in range(2):
        lexloom("export", form, "--out=data/out")
    assert [x.name for x in sources.find_files(["data"])] == [
        "corpus.jsonl",
        "qrels.tsv",
        "queries.jsonl",
    ]
    file = Path("data/out/settings.json" if form == "opensearch" else "data/out")
    file.write_text('{"mine": ["kept"]}')
    with pytest.raises(SystemExit, match="something other than an earlier export"):
        lexloom("export", form, "--out=data/out")
    assert file.read_text() == '{"mine": ["kept"]}'


@pytest.mark.parametrize("form", EXPORTS)
def test_an_edited_export_is_kept(lexloom, form):
    lexloom("export", form, "--out=out")
    file = Path("out/template.json" if form == "opensearch" else "out")
    file.write_text(re.sub("sofa|boost|stop", "mine", file.read_text()))
    with pytest.raises(SystemExit, match="something other than an earlier export"):
        lexloom("export", form, "--out=out")


@pytest.mark.parametrize("form", EXPORTS)
def test_an_export_without_rules_can_be_replaced(lexloom, form):
    write_rules([], Path("results/search/best"))
    assert lexloom("export", form, "--out=out") == lexloom("export", form, "--out=out") == ""


def test_an_unknown_method_is_named(lexloom):
    with pytest.raises(SystemExit, match="'nope' was not among"):
        lexloom("export", "solr", "--method=nope")


def test_search_outdoes_a_thesaurus_in_the_same_results(lexloom):
    shutil.copytree(REPO / "tests/formats/1/thesaurus", "results/thesaurus")
    assert "couch" in mappings(lexloom("export", "solr"))
    assert lexloom("export", "tsv").startswith("word\trank")
    with pytest.raises(
        SystemExit, match=r"--threshold applies to the thesaurus.*results/thesaurus"
    ):
        lexloom("export", "solr", "--threshold=0")
    assert "kaufen" in lexloom("export", "solr", "--threshold=0", "--results=results/thesaurus")


def test_opensearch_needs_a_folder(lexloom):
    with pytest.raises(SystemExit, match="Give --out a folder"):
        lexloom("export", "opensearch")
