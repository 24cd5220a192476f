"""The parts of an entry, on vectors and counts that can be checked on paper."""

import numpy as np
import pytest

from lexloom.contexts.marking import unmark
from lexloom.sense_space.inventory import Inventory, Sense
from lexloom.senses.drafting import definitions, examples, neighbours
from lexloom.senses.drafting.sketch import sketch
from lexloom.senses.sampling.sample import Collocate, Use

AXES = np.eye(256, dtype=np.float32)


def use(text):
    return Use(text, *unmark(text), "", ["noun"])


def test_a_sketch_is_by_relation_and_log_dice():
    counted = [
        ("modifiers", "very", 20, 1000),
        ("object of", "emit", 30, 40),
        ("and/or", "emit", 4, 40),
    ]
    found = sketch([Collocate("noun", *x, "", "", None) for x in counted], 300)
    # 14 + log2(2 × 30 / (300 + 40)), and 14 + log2(2 × 20 / (300 + 1000)).
    assert [tuple(x.values())[:3] for x in found["collocates"]] == [
        ("emit", 11.5, 30),
        ("very", 8.98, 20),
    ]
    assert [x["relation"] for x in found["sketch"]] == ["object of", "modifiers", "and/or"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("A [ray] is a line with one end, and it has no length.", "a line with one end"),
        (
            "In optics, a [ray] is an idealised beam of light; it is thin.",
            "an idealised beam of light",
        ),
        ("[Rays] are the largest group of fishes with cartilage.", None),
        ("Below it, the [ray] is a little brighter than the rest.", None),
    ],
)
def test_a_defining_sentence_says_what_a_thing_is(text, said):
    assert [x for _, x in definitions.defining([use(text)])] == [said] * bool(said)


@pytest.mark.parametrize(
    "worse",
    [
        "and the [light] of the moon fell on the water",
        "The [light] of the moon fell on formula_12 that night.",
        "The [light] of the moon () fell on the water.",
        "The [light] of the moon fell on Lake Geneva that night.",
        "However, the [light] of the moon fell on the water.",
        "The [light] fell.",
        f"The [light] of the moon fell on the water{', and on the trees' * 5}.",
    ],
)
def test_a_good_example_beats_one_that_is_a_little_more_typical(worse):
    good = use("A soft [light] came from the kitchen window.")
    assert examples.faults(good, "en") == 0
    assert examples.best([use(worse), good], [0.95, 0.9], (), "en")[0] == good


def test_examples_differ_and_german_nouns_are_no_names():
    uses = [use(f"The [town] had a population of {n} at the last census.") for n in (300, 400)]
    assert len(examples.best(uses, [1, 1], (), "en")) == 1
    assert examples.faults(use("Das [Licht] der Lampe fiel auf den Tisch."), "de") == 0


def inventory(*senses):
    rows = [Sense(word, "noun", number, uses, True) for word, number, uses, _ in senses]
    return Inventory(rows, AXES[[axis for *_, axis in senses]])


def test_each_sense_has_its_own_neighbours():
    known = inventory(
        ("light", 1, 9, 0),
        ("light", 2, 3, 1),
        ("glow", 1, 5, 0),
        ("bulb", 1, 5, 2),
        ("bulb", 2, 4, 1),
    )
    found = neighbours.of_senses(
        {"word": "light", "senses": [{"pos": "noun"}] * 2}, AXES[:2], known
    )
    assert [[(x["word"], x["sense"]) for x in near] for near in found] == [
        [("glow", 1)],
        [("bulb", 2)],
    ]
    assert known.minor_share("light", "bulb") == 0.25
    for pair in (("light", "glow"), ("glow", "light"), ("light", "unknown")):
        assert known.minor_share(*pair) is None
