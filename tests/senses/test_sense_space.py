"""The shipped weights."""

import numpy as np
import pytest

from lexloom import LexloomError, SenseEncoder
from lexloom.contexts.marking import unmark
from lexloom.senses.method_steps import clusterer
from lexloom.senses.settings import Variants
from lexloom.settings.schema import resolve
from runs import REPO, SMALL_MODEL
from sense_runs import uses_of

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def english():
    return SenseEncoder()


def likeness(encoder, first, *others):
    vectors = encoder.embed(map(unmark, (first, *others)))
    return vectors[1:] @ vectors[0]


def test_the_same_meaning_is_nearer_than_the_same_word(english):
    same, synonym, other = likeness(
        english,
        "Switch off the [light] when you leave.",
        "All the [lights] in the house were on.",
        "She switched on the [lamp] by her bed.",
        "The suitcase is [light] enough for a child.",
    )
    assert min(same, synonym) > other + 0.2


def test_other_languages_have_weights_that_they_were_not_trained_on():
    same, other = likeness(
        SenseEncoder("fr-FR"),
        "Son [avocat] a plaidé devant le tribunal.",
        "Elle a engagé un [avocat] pour son divorce.",
        "Coupez un [avocat] bien mûr dans la salade.",
    )
    assert same > other + 0.2


def test_vectors_are_of_unit_length_and_depend_on_their_own_span_alone(english):
    text, start, end = span = uses_of("bank")[0]
    before = "Rain fell. " * 5000
    spans = [span, ("😀 bank", 2, 6), (before + text, len(before) + start, len(before) + end), span]
    vectors = english.embed(spans)
    assert vectors.shape == (4, 256) and vectors.dtype == np.float32
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert vectors[3] == pytest.approx(english.embed([span])[0], abs=1e-4)
    assert vectors[2] @ vectors[0] > 0.8
    assert english.embed([]).shape == (0, 256)


def test_neither_inflection_nor_capitals_make_a_sense(english):
    spans = uses_of("doctor")
    spans += [(text.title(), *place) for text, *place in spans[:8]]
    cluster = clusterer("linkage", Variants(resolve()).recipe("best").linkage.model_dump())
    assert not cluster(english.embed(spans), [text[a:b] for text, a, b in spans]).any()


def test_bad_arguments_are_named(english):
    with pytest.raises(LexloomError, match="Span 1 runs from 2 to 9"):
        english.embed([("bank", 0, 4), ("bank", 2, 9)])
    with pytest.raises(LexloomError, match="'English' is no language code"):
        SenseEncoder("English")
    with pytest.raises(LexloomError, match="does not hold the weights of a sense space"):
        SenseEncoder(weights=REPO / "resources/relations/weights.safetensors")
    with pytest.raises(LexloomError, match="was trained for another model"):
        SenseEncoder(model=SMALL_MODEL)
