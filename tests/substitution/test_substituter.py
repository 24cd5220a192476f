"""Substitutes from the real default models."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest

from lexloom import LexloomError, Substituter
from lexloom.cli.main import main
from lexloom.contexts.marking import unmark
from lexloom.encoder import hub
from lexloom.lexicon import wordnet_source
from lexloom.lexicon.articles import article
from lexloom.substitution.published import ThesaurusRun
from runs import REPO

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def substituter(tmp_path_factory):
    levels = tmp_path_factory.mktemp("levels") / "levels.csv"
    easy = "".join(f"{x},A1\n" for x in ("smart", "buy", "big", "house", "dog", "sleep"))
    levels.write_text(f"word,level\n{easy}clever,A2\nbrilliant,B2\npurchase,B2\n")
    wordnet_source.locate(None, downloaded := REPO / "resources" / "wordnet-3.0")
    return Substituter(levels=levels, wordnet=downloaded if downloaded.exists() else None)


def words(found):
    return [substitute.word for substitute in found]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("[Large] ships cannot enter the harbour.", {"Big", "Huge"}),
        ("He said: “[Large] ships cannot enter the harbour.”", {"Big", "Huge"}),
        ("The [large] ships cannot enter the harbour.", {"big", "huge"}),
    ],
)
def test_the_targets_degree_holds_wherever_it_stands(substituter, text, first):
    found = substituter.substitute(text)
    assert set(words(found[:2])) == first
    assert "bigger" not in map(str.lower, words(found))


def test_the_sentence_picks_the_sense(substituter):
    pool = ["clever", "sunny", "table"]
    assert substituter.substitute("She is a [bright] student.", candidates=pool)[0].word == "clever"
    assert substituter.substitute("It was a [bright] morning.", candidates=pool)[0].word == "sunny"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[Purchasing] a house is hard.", "Buying"),
        ("They  sold\tthe old [automobiles]", "cars"),
        ("He began what he had [begun] before, naïvely.", "started"),
        ("The \\[sic\\] house was [HUGE]!", "ENORMOUS"),
    ],
)
def test_substitutes_take_the_targets_form_and_the_rest_stays(substituter, text, expected):
    found, marked = substituter.substitute(text), unmark(text)
    assert expected in words(found)
    for substitute in found:
        assert (
            substitute.text
            == marked.text[: marked.start] + substitute.word + marked.text[marked.end :]
        )
        assert substitute.word.replace(" ", "").isalpha()
    assert not {"purchase", "automobile", "begin", "huge"}.intersection(
        x.lemma for x in found if x.lemma[:3] == marked.word[:3].lower()
    )


@pytest.mark.parametrize(
    ("text", "expected", "barred"),
    [
        ("They [cut] the rope yesterday.", "They sliced the rope yesterday.", "slice chop"),
        ("Two [sheep] grazed.", "Two cows grazed.", "cow goat"),
        ("She [gave up] the job.", "She abandoned the job.", "abandon give"),
        ("She [put] the meeting off.", "She postponed the meeting.", "postpone"),
        ("The [teacher's] desk was empty.", "The instructor's desk was empty.", "teacher tutor"),
        ("The [company]'s debt grew.", "The firm's debt grew.", "firms"),
        ("It may [help] prevent a fall.", None, "assist aid"),
        ("It was a [huge] mistake.", "It was an enormous mistake.", "small tiny"),
        ("The water was [hot].", "The water was warm.", "cold cool freezing"),
        ("The shares closed [yesterday] at a loss.", None, "today tomorrow"),
        ("It began three years [ago].", None, "later"),
        ("He [asked] for her help.", None, "requested demanded"),
        ("We [sat] down at the counter.", None, "seated"),
        ("He [went] back to the house.", "He returned to the house.", "went"),
        ("We screened a cDNA [library].", "We screened a cDNA collection.", "librarian"),
        ("He [discussed] the plan.", "He talked about the plan.", "talked"),
        ("We [arrived] at the station.", "We landed at the station.", "reached got"),
        ("He [told] me that it was shut.", "He informed me that it was shut.", "said stated"),
        ("He gave us a useful [tip].", "He gave us a useful hint.", "advice information"),
    ],
)
def test_a_writer_would_accept_the_sentence(substituter, text, expected, barred):
    found = substituter.substitute(text)
    assert not expected or expected in [x.text for x in found]
    assert set(barred.split()).isdisjoint(words(found))


def test_a_particle_goes_or_stays_as_the_substitute_needs(substituter):
    text = "She [turned] the light off."
    given = substituter.substitute(text, candidates=["switch", "extinguish"])
    assert {x.text for x in given} == {"She switched the light off.", "She extinguished the light."}
    assert "She switched the light." not in [x.text for x in substituter.substitute(text, 30)]


def test_a_short_list_is_the_start_of_a_long_one(substituter):
    found = substituter.substitute(text := "It was a [huge] mistake.", top=12)
    assert all(f" {article(x.word)} {x.word} " in x.text for x in found)
    assert [x.score for x in found] == sorted((x.score for x in found), reverse=True)
    assert words(substituter.substitute(text, top=2)) == words(found[:2])


def test_the_hard_words_of_a_text(substituter, monkeypatch, tmp_path, capsys):
    text = "The dog sleeps [1]. Ann purchased an enormous\nhouse in a xqzvbt."
    (broken,) = substituter.words_above("The dog sleeps in a dwell\xadings.", "A2")
    assert broken.word == "dwellings"
    found = [
        (x.sentence, x.word, x.level, words(x.substitutes))
        for x in substituter.words_above(text, "A2")
    ]
    assert found == [
        (2, "purchased", "B2", ["bought"]),
        (2, "enormous", None, ["big"]),
        (2, "xqzvbt", None, []),
    ]
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Substituter, "_generator", substituter._generator)
    (tmp_path / "text.txt").write_text(text.replace("\n", " "))
    (tmp_path / "levels.csv").write_text("word,level\nbuy,A1\npurchase,B2\n")
    main(["substitute", "--file=text.txt", "--max-level=a2", "--levels=levels.csv"])
    assert re.search(r"\n   purchased \(B2\) +bought \(A1\)\n", capsys.readouterr().out)
    main(["substitute", "He came [2nd].", "--max-level=a2", "--levels=levels.csv", "--json"])
    assert "substitutes" in json.loads(capsys.readouterr().out)


def test_nothing_fits_an_unknown_word_a_number_a_pronoun_or_an_auxiliary(substituter):
    texts = ["The [xqzvbt] was here.", "It costs [42] dollars.", "[She] saw the dog."]
    texts += ["You know it, [do]n't you?", "I [can]'t go.", "He [doesn't] go."]
    assert list(substituter.substitute_all(texts)) == [[]] * 6


def test_a_highest_level(substituter):
    found = substituter.substitute("She is a [bright] student.", max_level="a2")
    assert {(x.word, x.level) for x in found} == {("smart", "A1"), ("clever", "A2")}
    with pytest.raises(LexloomError, match="needs a CEFR word list"):
        Substituter().substitute("a [bright] one", max_level="B1")


def test_a_thesaurus_gives_relations(substituter, finished, monkeypatch):
    run = ThesaurusRun(finished.results)
    rows = run.rows_of("best/relations.parquet", "minister")
    assert list(run.relations("minister"))[:5] == [row["neighbour"] for row in rows[:5]]
    text = "The [teacher] spoke."
    before = {x.word: x.score for x in substituter.substitute(text)}
    relations = {"instructor": "opposite", "professor": "sibling", "schoolmarm": "synonym"}
    monkeypatch.setattr(substituter._generator, "_relations", lambda _: relations)
    after = {x.word: x.score for x in substituter.substitute(text, 30)}
    assert "instructor" in before.keys() - after.keys()
    assert after.get("professor", 0) < before["professor"]
    (pool,) = substituter._generator.pools(substituter._generator.weigher.read([unmark(text)]))
    assert "schoolmarm" in pool


def test_its_paths_hold_when_the_working_folder_changes(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(REPO / "tests/formats/1/thesaurus", "results/thesaurus")
    (tmp_path / "model").symlink_to(hub.fetch("bert-base-uncased"))
    database = wordnet_source.locate(None, REPO / "resources" / "wordnet-3.0")
    is_folder = isinstance(database, Path)  # NLTK's may be a zip file
    opened = Substituter(model="model", wordnet=os.path.relpath(database) if is_folder else None)
    monkeypatch.chdir("results")
    assert "large" in words(opened.substitute("A [big] house."))


def test_a_run_that_was_killed_while_publishing_still_gives_its_thesaurus(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(REPO / "tests/formats/1/thesaurus", "results/.thesaurus.replaced")
    assert Substituter()._relations


def test_another_programs_results_are_left_alone(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "results").mkdir()
    (tmp_path / "results/meta.json").write_text('{"experiment": 3}')
    assert Substituter()._relations is None


def test_the_command(substituter, monkeypatch, tmp_path, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Substituter, "_generator", substituter._generator)
    main(["substitute", "A [big] house.", "--json", "--top=2"])
    assert "large" in [x["word"] for x in json.loads(capsys.readouterr().out)["substitutes"]]
    (tmp_path / "texts").write_text("=1+1 is a [big] sum.\n\nSee [the] dog.\n")
    main(["substitute", "--file=texts", "--top=1"])
    rows = [line.split("\t")[:2] for line in capsys.readouterr().out.splitlines()]
    assert rows == [["text", "rank"], ["'=1+1 is a [big] sum.", "1"], ["See [the] dog.", ""]]
    (tmp_path / "texts").write_text("A [big] house.\nA big house.\n")
    with pytest.raises(SystemExit, match=r"line 2: .* has no brackets"):
        main(["substitute", "--file=texts"])
