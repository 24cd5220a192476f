"""The parts of the relations stage that need no run."""

import numpy as np
import pytest
import torch

from lexloom.files.errors import LexloomError
from lexloom.lexicon import wordnet_source
from lexloom.lexicon.parts_of_speech import UNKNOWN
from lexloom.pairs.relations import CLASSES, CONFIDENT, CONVERSE, WEIGHTS
from lexloom.thesaurus.relations.checks import lexicon, shapes
from lexloom.thesaurus.relations.checks.known import known_pairs
from lexloom.thesaurus.relations.model import training
from lexloom.thesaurus.relations.model.projection import Projection
from lexloom.thesaurus.relations.model.weights import Weights, read_weights, write_weights
from lexloom.thesaurus.relations.pairs import Pairs
from lexloom.vectors.lists import NONE
from lexloom.vocabulary.abbreviations import Abbreviation
from lexloom.vocabulary.table import Entry
from runs import REPO

SHIPPED = REPO / "resources" / "relations" / WEIGHTS


def all_pairs(count):
    return Pairs(*np.triu_indices(count, 1), count)


def untagged(*words):
    return [Entry(word, UNKNOWN, 1, 1, [], [], False) for word in words]


def leaning(*relations, chance=0.7):
    chances = np.full((len(relations), len(CLASSES)), (1 - chance) / 6, np.float32)
    chances[range(len(relations)), [CLASSES.index(x) for x in relations]] = chance
    return chances


@pytest.mark.parametrize(
    ("word", "neighbour", "relation"),
    [
        ("il-2", "il-4", "sibling"),
        ("ifn-α", "ifn-β", "sibling"),
        ("type i", "type ii", "sibling"),
        ("μl", "μg", "sibling"),
        ("mg", "ng", "sibling"),
        ("vegf", "vegfr", "sibling"),
        ("fifth", "sixth", "sibling"),
        ("microscope", "microscopy", "derived"),
        ("analytic", "analytical", "synonym"),
        ("human thymocytes", "thymocyte", "broader"),
        ("cell line", "line", "broader"),
        ("virus", "influenza virus", "narrower"),
        ("non-smoker", "smoker", "opposite"),
        ("bill of rights", "rights", "related"),
        ("bill of rights", "bill", "broader"),
        ("type 2 diabetes", "type ii diabetes", "synonym"),
        ("cell", "cell line", "related"),
        ("illness", "sickness", "synonym"),
    ],
)
def test_symbols_and_terms_are_not_taken_for_synonyms(word, neighbour, relation):
    (chances,) = shapes.correct(leaning("synonym"), all_pairs(2), untagged(word, neighbour), "en")
    assert CLASSES[chances.argmax()] == relation
    assert chances.sum() == pytest.approx(1)


def test_greek_words_are_no_numbers():
    (chances,) = shapes.correct(leaning("synonym"), all_pairs(2), untagged("λάθος", "σφάλμα"), "el")
    assert chances[0] == pytest.approx(0.7)


@pytest.mark.parametrize("inner", ["synonym", "opposite", "broader"])
def test_terms_that_differ_in_one_word_are_related_as_those_words_are(inner):
    words, pairs = untagged("tumour", "cancer", "cancer cell", "tumour cell"), all_pairs(4)
    chances = shapes.correct(leaning(inner, *["synonym"] * 5), pairs, words, "en")
    assert CLASSES[chances[-1, CONVERSE].argmax()] == inner


def test_forms_and_definitions_need_no_model():
    words = ["egg", "eggs", "colour", "color", "pcr", "polymerase chain reaction", "WHO", "pd"]
    words += ["world health organization", "parkinson disease", "protein domain"]
    words += ["lysate", "lysates", "br", "breast", "genomic", "genomics", "shop", "shopping"]
    words += ["cM", "cm", "ca", "çå", "il-2", "il2"]
    defined = [
        Abbreviation("pcr", "polymerase chain reaction", 9, 1.0, False),
        Abbreviation("WHO", "world health organization", 9, 1.0, True),
        Abbreviation("pd", "parkinson disease", 3, 0.6, False),
        Abbreviation("pd", "protein domain", 2, 0.4, False),
        Abbreviation("br", "breast", 1, 1.0, False),
        Abbreviation("xy", "not in the vocabulary", 9, 1.0, False),
    ]
    found = {
        tuple(sorted(x[:2])): (x.relation, x.source, x.confidence >= CONFIDENT)
        for x in known_pairs(words, "en", defined)
    }
    assert found == {
        ("egg", "eggs"): ("variant", "inflection", True),
        ("lysate", "lysates"): ("variant", "inflection", True),
        ("br", "breast"): ("abbreviation", "definition", False),
        ("shop", "shopping"): ("derived", "inflection", False),
        ("il-2", "il2"): ("variant", "spelling", True),
        ("color", "colour"): ("variant", "spelling", True),
        ("pcr", "polymerase chain reaction"): ("abbreviation", "definition", True),
        ("WHO", "world health organization"): ("abbreviation", "definition", False),
        ("parkinson disease", "pd"): ("abbreviation", "definition", False),
        ("pd", "protein domain"): ("abbreviation", "definition", False),
    }


@pytest.mark.slow
def test_wordnet_names_each_relation():
    expected = {
        ("car", "automobile", "noun"): "synonym",
        ("dog", "canine", "noun"): "broader",
        ("tree", "oak", "noun"): "narrower",
        ("monday", "tuesday", "noun"): "sibling",
        ("hot", "cold", "adjective"): "opposite",
        ("poem", "table", "noun"): "related",
        ("music", "musician", "noun"): "derived",
        ("car", "xqzzy", "noun"): None,
    }
    entries = [Entry(x, pos, 1, 1, [], [], False) for *words, pos in expected for x in words]
    firsts = np.arange(0, len(entries), 2)
    database = wordnet_source.locate(None, REPO / wordnet_source.DOWNLOAD_TO)
    listed = lexicon.look_up(Pairs(firsts, firsts + 1, len(entries)), entries, database)
    assert [None if n == NONE else CLASSES[n] for n in listed] == list(expected.values())


def test_a_listed_relation_replaces_related_and_an_antonym_a_synonym_too():
    listed = np.array([*map(CLASSES.index, ["synonym", "opposite", "broader", "related"]), NONE])
    same = lexicon.favour(leaning(*["synonym"] * 5), listed)[:, 0]
    assert same[1] < 0.05
    assert np.delete(same, 1) == pytest.approx(0.7)
    (unsure,) = lexicon.favour(leaning("related", chance=0.999), listed[2:3])
    assert CLASSES[unsure.argmax()] == "broader"


@pytest.mark.slow
def test_a_classifier_learns_direction_and_real_shares_and_survives_its_file(tmp_path):
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    size, close = random.normal(size=(2, 60_000)), random.random(60_000) < 0.3
    labels = np.where(size[1] > size[0], CLASSES.index("broader"), CLASSES.index("narrower"))
    labels[~close] = np.where(random.random((~close).sum()) < 0.2, 0, CLASSES.index("related"))
    evidence = {"size": size, "close": close.astype(float)}
    evidence |= dict.fromkeys(["vectors cosine", "closest uses"], np.full(60_000, 0.6))
    classifier = training.fit(evidence, list(evidence), labels)
    write_weights(Weights(None, {"only": classifier}), tmp_path / "weights")
    stored = read_weights(tmp_path / "weights").choose(evidence)
    ways = (evidence, evidence | {"size": size[::-1]})
    chances, turned = (stored.logits(way).softmax(1).numpy() for way in ways)
    assert (chances.argmax(1) == labels)[close].mean() > 0.95
    assert chances[~close, 0].mean() == pytest.approx(0.2, abs=0.02)
    np.testing.assert_allclose(chances, turned[:, CONVERSE], atol=1e-5)
    rows = np.flatnonzero(~close)[:2000]
    pairs = Pairs(*np.arange(120_000).reshape(-1, 2).T, 120_000)
    is_same = random.random(2000) < 0.6
    training.calibrate(stored, stored.chances(pairs, evidence)[rows], is_same)
    assert stored.chances(pairs, evidence)[rows, 0].mean() == pytest.approx(
        is_same.mean(), abs=0.005
    )


@pytest.mark.slow
def test_the_projection_draws_unseen_synonyms_together(monkeypatch):
    torch.manual_seed(0)
    monkeypatch.setattr(training, "_STEPS", 30)
    alone = torch.randn(3000, 1, 384)
    alone[1::2, :, :30] = alone[::2, :, :30]  # the rest is noise
    words = list(map(str, range(3000)))
    groups = [words[n : n + 2] for n in range(0, 3000, 2)]
    trained = training.fit_projection(training.Synonyms(words, alone, groups, ()), words[:400])
    before, after = (
        x.eval().spaces(alone[:400])["projected"] for x in (Projection.untrained(alone), trained)
    )
    assert (after[::2] * after[1::2]).sum() > 2 * (before[::2] * before[1::2]).sum()


def test_the_shipped_weights_are_small_and_serve_each_stock_of_evidence():
    weights = read_weights(SHIPPED)
    assert SHIPPED.stat().st_size < 10_000_000
    for stock in ("full", "any"):
        assert weights.choose(weights.classifiers[stock].names) is weights.classifiers[stock]


def test_another_file_is_refused_as_weights(tmp_path):
    (tmp_path / "notes.txt").write_text("no weights here")
    with pytest.raises(LexloomError, match=r"notes\.txt' does not hold weights"):
        read_weights(tmp_path / "notes.txt")
