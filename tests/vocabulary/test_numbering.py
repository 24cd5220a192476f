"""Counting again where earlier jobs have been through some of the sentences."""

import random

import pytest

from lexloom.files import artifacts
from lexloom.vocabulary import counting, scanning
from lexloom.vocabulary.finder import WordFinder
from lexloom.vocabulary.numbered import NumberedText
from word_stages import WordStages

TEXTS = [f"The {n} dry leaves fell on word{n % 7} as she leaves New York." for n in range(40)]


def count(folder, texts, listed=(), lemmas=True, **more):
    folder.mkdir()
    stages = WordStages(folder, texts, lemmas=lemmas)
    if listed:
        (folder / "words.txt").write_text("\n".join(listed))
        stages.finding["word_list"] = str(folder / "words.txt")
    return stages.run("count", sentences=stages.sentences, finding=stages.finding, **more)


def tokens(folder):
    text = NumberedText(folder)
    return [
        (part.ids[sentence], start, text.readings[number])
        for part in text.parts()
        for sentence, number, start in zip(part.sentence, part.readings, part.starts, strict=True)
    ]


@pytest.mark.parametrize("at_once", [1, 7, 100])
def test_copied_sentences_count_as_fresh_ones(tmp_path, monkeypatch, at_once):
    monkeypatch.setattr(scanning, "_SENTENCES_AT_ONCE", at_once)
    first = count(tmp_path / "first", [*TEXTS[:20], "A xylophonist left."])
    second = count(tmp_path / "second", TEXTS[10:30])
    again = count(tmp_path / "again", TEXTS, reusable=[first, second])
    fresh = count(tmp_path / "fresh", TEXTS)
    assert artifacts.read_meta(again)["reused"] == 30
    assert tokens(again) == tokens(fresh)
    counts = [dict(counting.read_counts([x / counting.FILE], 1, ())) for x in (again, fresh)]
    assert counts[0] == counts[1]
    assert "xylophonist" not in NumberedText(again).table["form"].to_pylist()


def test_a_changed_word_list_costs_only_the_sentences_that_it_touches(tmp_path):
    first = count(tmp_path / "first", TEXTS, ["word1", "New York"])
    again = count(tmp_path / "again", TEXTS, ["word2", "New York"], reusable=[first])
    assert artifacts.read_meta(again)["reused"] == 28
    unlemmatised = count(tmp_path / "forms", TEXTS, lemmas=False, reusable=[first])
    assert not artifacts.read_meta(unlemmatised)["reused"]


ENTRIES = (
    *("mouse", "mice", "lab mouse", "lab mice", "big lab", "mouse trap", "WHO", "who", "DOE", "do"),
    *("kinome", "C++", ".NET", "IT department", "leaf", "leaves", "New York", "york", "Bush"),
)
WORDS = (*" ".join(ENTRIES).split(), "DOEs", "kinomes", "traps", "Mice", "MOUSE", "it", "the", "of")


@pytest.mark.parametrize("lemmas", [True, False])
def test_any_change_of_the_word_list_counts_as_a_fresh_run_does(tmp_path, lemmas):
    lots, listed, earlier = random.Random(0), set(ENTRIES[::2]), []
    texts = {" ".join(lots.choices([*WORDS, *ENTRIES], k=3)) + "." for _ in range(600)}
    for number, entry in enumerate(lots.sample(ENTRIES * 2, 2 * len(ENTRIES))):
        listed ^= {entry}
        again = count(tmp_path / f"again{number}", texts, sorted(listed), lemmas, reusable=earlier)
        fresh = count(tmp_path / f"fresh{number}", texts, sorted(listed), lemmas)
        assert tokens(again) == tokens(fresh), entry
        assert not earlier or artifacts.read_meta(again)["reused"] > 100
        earlier = [again]


@pytest.mark.parametrize(
    ("text", "listed", "added"),
    [
        ("The apophyses grow.", ["apophyse"], "apophysis"),
        ("Apophyses grow.", ["apophyse"], "apophysis"),
        ("The bony apophyses grow.", ["apophyse", "bony apophyse"], "apophysis"),
        ("THE BONY APOPHYSES GROW.", ["bony apophysis"], "apophyse"),
        ("The bony apophyses grow.", ["apophyse", "bony apophysis", "apophyses grow"], "apophysis"),
    ],
)
def test_a_plural_with_two_singulars_is_read_again(wordnet_tables, text, listed, added):
    lists = listed, [*listed, added]
    old, new = (WordFinder("en", lemmatise=True, wordnet=wordnet_tables, listed=x) for x in lists)
    before, after = ([x.readings[n] for n in x.find(text, None).readings] for x in (old, new))
    assert before != after
    assert any(map(new.may_differ(old.listing), before))
