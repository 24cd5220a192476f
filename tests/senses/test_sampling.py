"""Choosing words and drawing their uses."""

import numpy as np
import pytest

from lexloom import LexloomError
from lexloom.corpus import store
from lexloom.dictionary.linking import Linker
from lexloom.encoder.store import TokenWriter
from lexloom.sense_space.weights import LAYER
from lexloom.senses.sampling import choice, keywords
from lexloom.senses.sampling.drawing import Drawing, draw
from lexloom.senses.sampling.sample import read_with_vectors, write_sample
from lexloom.senses.sampling.source import open_source
from lexloom.vocabulary.table import Entry, read_vocabulary
from word_stages import WordStages


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    texts = [
        f"The {'red' if n % 4 else 'ice'} cream cake was number {n} there." for n in range(400)
    ]
    texts += [
        "Ice creams.",
        "Ice, cream and sugar.",
        *(f"We all walked home again at {n}." for n in range(2000)),
    ]
    stages = WordStages(tmp_path_factory.mktemp("corpus"), texts)
    counts, words = stages.choose()
    assert store.count_sentences([stages.sentences]) == len(texts)
    source = open_source([counts], [stages.sentences], "en", "none", None)
    text, vocabulary = source.text, read_vocabulary(words)

    def sample(*typed, uses=50, seed=0):
        entries = list(choice.listed(typed, vocabulary, text, 5).values())
        return draw(source, entries, Drawing(uses, (5, 40), seed))

    return sample


def test_a_words_sample_is_its_own_whatever_else_is_drawn(corpus):
    (alone,), (with_ice, _), (reseeded,) = (
        corpus("cake"),
        corpus("cake", "ice"),
        corpus("cake", seed=1),
    )
    assert with_ice.uses == alone.uses != reseeded.uses
    assert 5 < sum("ice" in x.text for x in alone.uses) < 20  # a quarter have it
    assert len({use.text for word in corpus("cake", "cream") for use in word.uses}) == 50


def test_collocates_are_counted_in_the_whole_corpus(corpus):
    (word,) = corpus("Cake", uses=3)
    assert (word.word, word.frequency, len(word.uses)) == ("cake", 400, 3)
    assert [x[1:5] for x in word.collocates] == [
        ("modifiers", "cream", 400, 402),
        ("modifiers", "red", 300, 300),
    ]


def test_a_term_is_found_in_any_case_and_number(corpus):
    (term,) = corpus("ice cream", uses=200)
    assert term.frequency == 101
    assert [x.form for x in term.uses] == ["ice cream"] * 100 + ["Ice creams"]  # the short one last


def test_each_stored_word_gets_the_vectors_of_its_uses(corpus, tmp_path, monkeypatch):
    monkeypatch.setattr("lexloom.senses.sampling.sample._ROWS_AT_ONCE", 7)
    write_sample(
        words := corpus("cake", "ice", "sugar", "cream", uses=5), tmp_path, Linker("en", "shipped")
    )
    with TokenWriter(tmp_path, 16, [LAYER], 1, "float32") as writer:
        writer.add_run(np.arange(16), np.arange(16, dtype=np.float32)[None, :, None])
    read, vectors, _ = zip(*read_with_vectors(tmp_path, [tmp_path]), strict=True)
    assert [x.uses for x in read] == [x.uses for x in words] and list(map(len, vectors)) == [
        5,
        5,
        1,
        5,
    ]
    assert np.concatenate(vectors).ravel().tolist() == list(range(16))


def test_a_german_verb_is_not_its_noun_and_a_term_may_hold_a_term(tmp_path):
    texts = [f"Das Essen im Roten Haus ist um {n} Uhr gut." for n in range(9)]
    texts += ["Wir wollen heute essen."]
    (tmp_path / "terms.txt").write_text("Roten Haus\n")
    stages = WordStages(tmp_path, texts, language="de", word_list=str(tmp_path / "terms.txt"))
    counts, words = stages.choose()
    source = open_source([counts], [stages.sentences], "de", "none", None)
    text, vocabulary = source.text, read_vocabulary(words)
    found = choice.listed(["essen", "Essen", "uhr", "im Roten Haus"], vocabulary, text, 5)
    sample = draw(source, list(found.values()), Drawing(50, (5, 40), 0))
    assert [(x.word, len(x.uses)) for x in sample] == [
        ("essen", 1),
        ("Essen", 9),
        ("Uhr", 9),
        ("im Roten Haus", 9),
    ]
    assert ("beside", "gut", 9) in [x[1:4] for x in sample[2].collocates]


def test_keywords_are_commoner_than_in_the_language_at_large():
    def keyness(word, frequency):
        entry = Entry(word, "noun", frequency, frequency, [word], ["noun"], True)
        return keywords.keyness(entry, 1_000_000, keywords.general("en"))

    assert min(keyness("enzyme", 300), keyness("gene expression", 100)) > 5 > keyness("time", 2000)


def test_a_reference_has_counts_as_people_write_them(tmp_path):
    (file := tmp_path / "usual.csv").write_text("Word;Count\nThe;1.500\nlight;500\n")
    assert keywords.from_file(file)("light") == 0.25
    file.write_text("word,frequency\nlight,0.5\n")
    with pytest.raises(LexloomError, match=r"line 2: '0\.5' is no whole number"):
        keywords.from_file(file)
