"""The encoder that is trained on synonyms, and the windows that it reads."""

from collections import Counter

import numpy as np
import pytest

from lexloom import Encoder, SenseEncoder, TokenVectors
from lexloom.contexts.marking import Marked
from lexloom.files.artifacts import read_meta
from lexloom.lexicon.user_files import related_words
from lexloom.lexicon.wordnet import synonym_groups
from lexloom.lexicon.wordnet_import import Reader
from lexloom.lexicon.wordnet_source import stored
from lexloom.sense_space.training.examples import all_synsets, in_examples
from lexloom.sense_space.training.semcor import TaggedUse
from lexloom.sense_space.weights import shipped_file
from lexloom.settings.schema import MPNET, PARAPHRASE_MPNET, resolve
from lexloom.thesaurus.published import ENCODER
from lexloom.thesaurus.scores.metrics import measure
from lexloom.thesaurus.settings import Variants
from lexloom.thesaurus.training.synonyms import Synonyms
from lexloom.thesaurus.training.words import learnable_words
from lexloom.vectors.neighbours import nearest
from lexloom.vectors.table import WordVectors
from runs import REPO, SMALL_MODEL, Project, plan, wordnet_at_hand

CONFIG = {
    "corpus": "news.txt",
    "vocabulary": {"source": "corpus", "size": 30, "lemmas": False},
    "contexts": {"max": 3},
    "thesaurus": {"gold": "none"},
}


@pytest.mark.parametrize(("sampling", "side"), [("windows", 2), ("independent", 1000)])
def test_a_use_is_read_in_its_window_and_shown_in_its_sentence(tmp_path, sampling, side):
    project = Project(tmp_path).prepare(CONFIG | {"encoder": {"model": SMALL_MODEL, "layers": 2}})
    project.configure({"contexts": {"sampling": sampling, "side": 2}, "thesaurus.methods": "avg"})
    project.build(until="publish")
    found = TokenVectors(project.results)["people"]
    assert all(len(use.text.split()) > 5 for use in found.uses)
    spans = [tuple(Marked(use.text, use.start, use.end).near(side)) for use in found.uses]
    expected = Encoder(SMALL_MODEL).embed(spans, [2])[0]
    np.testing.assert_allclose(found.vectors, expected, atol=1e-4)


@pytest.mark.parametrize(
    ("settings", "weights", "model", "uses"),
    [
        ({}, "shipped", None, 4),
        ({"contexts.max": 20}, "shipped", None, 20),
        (
            {"thesaurus.variants.best": {"space.weights": None, "contexts.max": None}},
            "shipped",
            None,
            4,
        ),
        ({"encoder.model": "mine"}, None, "mine", 10),
        ({"thesaurus.variants.best.encoder.model": "mine"}, None, "mine", 10),
        ({"thesaurus.variants.best.encoder.layers": [6]}, None, MPNET["model"], 10),
        ({"thesaurus.space.weights": "mine.safetensors"}, "mine.safetensors", None, 4),
    ],
)
def test_best_takes_the_trained_encoder_unless_another_is_named(settings, weights, model, uses):
    recipe = Variants(resolve(settings)).recipe("best")
    assert (recipe.space.weights, recipe.contexts.uses) == (weights, uses)
    assert weights or recipe.encoder.model == model


def test_best_encodes_one_sample_with_one_model():
    steps = plan("thesaurus.methods=best")[1]
    assert Counter(x.stage for x in steps)["contexts"] == 1
    models = {x.sources["model"][0].typed_settings["model"] for x in steps if x.stage == "encode"}
    assert models == {PARAPHRASE_MPNET["model"]}


def test_pairs_are_synonyms_and_hold_no_excluded_word(wordnet_tables):
    words = learnable_words(wordnet_tables, {"color", "big"})
    assert "large" in words and words.isdisjoint({"color", "colour", "big"})
    synsets = all_synsets(reader := Reader(stored(wordnet_tables)))
    drawn = list(Synonyms(synsets, words, in_examples(reader, synsets), 2).draw(3000, 0))
    assert {x.word for x in drawn} <= words
    for one, other in zip(drawn[::2], drawn[1::2], strict=True):
        assert one.word != other.word
        assert any(other.word in x.lemma_names() for x in reader.synsets(one.word))
    in_context = [x.text for x in drawn if x.text.text != x.word]
    assert len(in_context) > 500 and all(x == x.near(2) for x in in_context)


def test_an_excluded_word_is_not_learnt_as_a_form_of_another(wordnet_tables):
    synsets = all_synsets(reader := Reader(stored(wordnet_tables)))
    uses = list(in_examples(reader, synsets))
    # WordNet's examples of the sense that these two share lack the past tense, which SemCor has.
    (shared, *_) = (x for x in synsets if {"think", "believe"} <= set(synsets[x].lemma_names()))
    uses.append(TaggedUse("I thought so", 2, 9, "think", shared))

    def forms(*excluded):
        drawn = Synonyms(synsets, {"think", "believe"}, uses, 2, excluded).draw(500, 0)
        return {x.text.word for x in drawn}

    assert forms() - forms("thought") == {"thought"}


def test_a_run_trains_an_encoder_that_is_then_used_from_its_file(tmp_path, wordnet_tables):
    project = Project(tmp_path).prepare(CONFIG | wordnet_at_hand()).add_wordnet(wordnet_tables)
    training = {"layers": [1, 2], "batches": 8, "rate": 0.005}
    space = {"weights": "train", "model": SMALL_MODEL}
    project.configure({"thesaurus": {"methods": ["avg"], "space": space, "training": training}})
    project.build(until="publish")
    trained, file = project.neighbours("avg"), tmp_path / ENCODER
    assert read_meta(project.results / "thesaurus/avg")["training"]["tokens"] > 8 * 256 * 3
    file.write_bytes((project.results / "thesaurus/avg" / ENCODER).read_bytes())
    assert "train_encoder" not in project.build(f"--set=thesaurus.space.weights={file}")
    assert project.neighbours("avg") == trained
    project.build("--set=thesaurus.training.rate=1e-9", until="publish")
    assert project.neighbours("avg") != trained


def test_the_shipped_weights_find_more_synonyms_than_their_base(wordnet_tables):
    """Among nouns that they were not trained on."""
    held_out = (REPO / "resources/relations/held-out.txt").read_text().split()
    nouns = dict.fromkeys(held_out, "noun")
    gold = dict(sorted(related_words(synonym_groups(wordnet_tables, nouns), nouns).items())[::20])
    words = sorted(set(gold).union(*gold.values()))

    def score(vectors):
        lists = nearest(WordVectors(words, vectors - vectors.mean(0)), 100, hubness=10)
        return measure(lists, gold)["MAP"].mean()

    spans = [(word, 0, len(word)) for word in words]
    base = Encoder(PARAPHRASE_MPNET["model"], revision=PARAPHRASE_MPNET["revision"])
    trained = SenseEncoder(weights=shipped_file("synonyms/english"))
    assert score(trained.embed(spans)) > score(base.embed(spans, [3, 5, 7]).mean(0)) + 2
