"""A real run on words with several parts of speech, idioms, and no place in the dictionary."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lexloom.cli.main import main
from pages import check_the_view, look_up
from runs import CASES
from sense_runs import with_wordnet

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def built(tmp_path_factory, wordnet_tables):
    config = {"corpus": "texts.txt", "contexts": {"min": 3}, "senses": {"words": "words.txt"}}
    project = with_wordnet(tmp_path_factory.mktemp("entries"), config, wordnet_tables)
    (project.folder / "texts.txt").write_text((CASES / "entries.txt").read_text())
    (project.folder / "words.txt").write_text("official\nway\nzorb\n")
    project.build("senses")
    return project


@pytest.fixture
def ask(project, capsys):
    def ask(*arguments, as_json=True):
        capsys.readouterr()
        main([*map(str, arguments), *["--json"] * as_json])
        return (json.loads if as_json else str)(capsys.readouterr().out)

    return ask


def test_each_part_of_speech_has_its_senses_forms_and_sketch(ask):
    entry = ask("senses", "officials")
    assert entry["parts"] == [
        {"pos": "noun", "frequency": 8, "forms": ["officials", "official"]},
        {"pos": "adjective", "frequency": 6, "forms": ["official"]},
    ]
    noun, adjective = entry["senses"]
    assert noun["source"] == "official%1:18:01::" and "office" in noun["definition"]
    assert (adjective["pos"], adjective["source"][:10]) == ("adjective", "official%3")
    sketches = [
        [(x["relation"], y["word"], y["count"]) for x in sense["sketch"] for y in x["collocates"]]
        for sense in entry["senses"]
    ]
    assert sketches == [[("modifiers", "senior", 4)], [("modifies", "language", 4)]]
    assert "modifiers   senior 4 (" in ask("senses", "official", as_json=False)


def test_an_idiom_is_no_sense_of_its_headword(ask):
    entry = ask("senses", "way")
    assert [x["uses"] for x in entry["senses"]] == [3]
    assert [(x["phrase"], x["frequency"]) for x in entry["phrases"]] == [("give way", 2)]


def test_the_work_list_has_a_draft_for_a_word_that_the_dictionary_lacks(ask):
    gaps = ask("gaps")
    (zorb,) = (x for x in gaps["missing"] if x["word"] == "zorb")
    assert (
        zorb["draft"]
        and zorb["definition"] == "a large clear ball in which a person rolls down a hill"
    )
    assert "official%1:18:00::" in [x["source"] for x in gaps["unseen"]]  # the one in sport
    assert "(a draft)" in ask("senses", "zorb", as_json=False)


def test_a_chat_model_drafts_only_what_the_dictionary_lacks(project, ask):
    before = [ask("senses", word)["senses"][0] for word in ("official", "zorb")]
    project.build("senses", "--set=senses.definer=HuggingFaceTB/SmolLM2-135M-Instruct")
    official, zorb = (ask("senses", word)["senses"][0] for word in ("official", "zorb"))
    assert official == before[0]
    assert zorb["draft"] and zorb["definition"] != before[1]["definition"]
    assert len(zorb["definition"].split()) > 2 and "(noun)" not in zorb["definition"]


def test_a_sense_that_the_users_dictionary_lacks_is_flagged(project, ask):
    Path("mine.tsv").write_text(
        "word\tpos\tdefinition\nofficial\tnoun\ta person who holds a public office\n"
        "way\tnoun\ta narrow road through a forest\n"
    )
    project.build("senses", "--set=senses.dictionary=mine.tsv")
    noun, adjective = ask("senses", "official")["senses"]
    assert (noun["source"], adjective["source"], adjective["missing"]) == ("official.1", None, 1)
    assert adjective["draft"] and "official" in adjective["definition"]
    flagged = [(x["word"], x["pos"]) for x in ask("gaps")["missing"]]
    assert ("way", "noun") in flagged and ("official", "noun") not in flagged


def test_the_whole_concordance_goes_beyond_the_sample(project, ask):
    project.build("senses", "--set=senses.uses=4")
    assert len(ask("concordance", "official")) == 8
    every = ask("concordance", "official", "--all", "--sort=left")
    assert len(every) == 14 and {x["document"] for x in every} == {"texts.txt"}
    assert all(x["sense"] == 2 for x in every if "language" in x["text"])
    before = [x["text"][: x["start"]].lower().split()[-1] for x in every]
    assert before == sorted(before)
    lines = ask("concordance", "official", "--with=senior", "--table", as_json=False).splitlines()
    assert len(lines) == 5 and "texts.txt\t1\t\tTwo senior \tofficials\t were arrested" in "".join(
        lines
    )
    assert ask("concordance", "way", "--with=give way", as_json=False).startswith("give way\n")


def test_splits_moves_definitions_and_examples_hold_when_the_corpus_grows(project, ask):
    def line(word):
        return next(x for x in ask("concordance", "official") if word in x["text"])

    ask("senses", "official", "--split", line("visit")["line"], line("figures")["line"])
    assert line("visit")["sense"] == line("figures")["sense"] == 3 != line("French")["sense"]
    for edit in (
        ["--move", line("Spanish")["line"], "--to", 3],
        ["--define", 1, "someone in public office"],
    ):
        ask("senses", "official", *edit)
        project.build("senses")  # so that the next look-ups need no model
    ask("senses", "official", "--examples", line("Corrupt")["line"])
    text = (
        Path("texts.txt")
        .read_text()
        .replace("Corrupt officials took bribes from the builders.", "")
    )
    Path("texts.txt").write_text(f"{text}Welsh is an official language of Wales.\n")
    project.build("senses")
    *_, noun = ask("senses", "official")["senses"]  # the adjective has caught up
    assert noun["definition"] == "someone in public office"
    assert [x["text"][:17] for x in noun["examples"]] == ["Corrupt officials"]
    assert line("Spanish")["sense"] == line("visit")["sense"] != line("Welsh")["sense"]
    with pytest.raises(SystemExit, match="Name lines from 1 to 14"):
        ask("senses", "official", "--split", 15)


def test_keywords_are_what_the_reference_lacks(project, ask):
    project.configure({"senses": {"words": None, "size": 1, "choose": "keywords"}})
    Path("usual.csv").write_text("Word;Freq\nofficial;500\nofficials;500\nway;10\nlanguage;0\n")
    project.build("senses", "--set=senses.reference=usual.csv")
    assert [x["word"] for x in json.loads(ask("export-senses", "json", as_json=False))] == [
        "language"
    ]


def test_the_report_shows_definitions_sketches_and_phrases(built, visit):
    page = visit(built.results / "report.html")
    expect(page.locator("#senses-gaps")).to_contain_text("zorb")
    look_up(page, "officials", "official")
    expect(page.locator(".word-class b")).to_have_text(["noun", "adjective"])
    expect(page.locator(".sense").first).to_contain_text("senior 4")
    check_the_view(page)
    look_up(page, "way", "way")
    expect(page.locator(".phrase")).to_contain_text("give way")
    check_the_view(page)


def test_a_noun_before_a_noun_is_no_adjective_and_an_ing_noun_no_verb(project, ask):
    Path("texts.txt").write_text((CASES / "word-classes.txt").read_text())
    Path("words.txt").write_text("bronze\nfund\n")
    project.build("senses")
    assert [(x["pos"], x["uses"]) for x in ask("senses", "bronze")["senses"]] == [("noun", 11)]
    assert [x["pos"] for x in ask("senses", "fund")["parts"]] == ["noun"]


def test_a_spacy_pipeline_finds_what_no_pattern_reaches(project, ask):
    pytest.importorskip("en_core_web_sm")
    papers = ("letter", "treaty", "report", "order")
    Path("texts.txt").write_text(
        "".join(f"The official who had signed the {x} with a pen resigned.\n" for x in papers)
    )
    project.build("senses", "--set=senses.parser=en_core_web_sm")
    (sense,) = ask("senses", "official")["senses"]
    assert [(x["relation"], y["word"]) for x in sense["sketch"] for y in x["collocates"]] == [
        ("subject of", "resign")
    ]
