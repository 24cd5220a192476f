"""What the model reads of a use, and what a reader is told of a sense."""

from collections import Counter

import numpy as np
import pytest

from lexloom.change.contextual.glosses import Links
from lexloom.change.contextual.respelling import respelt
from lexloom.change.contextual.sense_names import Namer, sense_name
from lexloom.change.contextual.uses import Use, read_uses, write_uses
from lexloom.change.periods.store import forms_in
from lexloom.contexts.marking import unmark
from lexloom.dictionary.linking import Linker, Listed
from lexloom.dictionary.opening import READ
from lexloom.dictionary.senses import Sense

PURE = Sense("1", "fine", "adjective", "free from impurities; of metals")
GOLD = ["It was 5 [fine] ounces of gold.", "Some 70 [fine] ounces came.", "Is it [fine]? Ounces!"]


def uses_of(texts, period=1):
    return [Use("word", period, *unmark(text), None, "") for text in texts]


@pytest.mark.parametrize(
    ("texts", "listed", "name"),
    [
        (GOLD, PURE, "free from impurities, as in “fine ounces”"),
        (GOLD, None, "as in “fine ounces”"),
        (GOLD[1:], PURE, "free from impurities [gold]"),
        (GOLD[:1] * 2, None, "gold"),
        (["They [seize] this moment.", "[seize] this moment"], None, "as in “seize this moment”"),
    ],
)
def test_a_phrase_names_a_sense_only_if_two_sentences_have_it(texts, listed, name):
    counts = Counter(forms_in(" ".join(texts))) + Counter(this=5000, of=5000)
    assert sense_name(listed, Namer([counts] * 2).phrases(uses_of(texts)), ["gold"]) == name


def test_a_definition_that_is_less_likely_than_not_is_not_given():
    def sense(*chances):
        group = Listed([PURE, PURE._replace(id="2"), PURE._replace(id="3")], *[None] * 4)
        links = Links([group], np.array([chances]), np.ones((1, 1)), Linker("de", READ))
        return links.sense_of([0], 0.5)

    assert sense(0.6, 0.2, 0.2) == (PURE, False) and sense(0.4, 0.3, 0.3) == (None, False)


@pytest.mark.parametrize(
    ("old", "later", "read"),
    [
        ("Thiere", ["Tier", "Tiere"], "Tiere"),
        ("Fuss", ["Fuß", "Füße"], "Fuß"),
        ("Tieres", ["Tier", "Tiere"], "Tieres"),  # an inflection
        ("Thiere", ["Thiere", "Tiere"], "Thiere"),
        ("Tier,", ["Tier", "Tiere"], "Tier,"),  # as marked in a text without offsets
        ("Thier", ["Tier."], "Thier"),
        ("Gethier", ["Tier"], "Gethier"),
    ],
)
def test_the_model_reads_the_later_spelling_and_the_reader_the_old(old, later, read, tmp_path):
    uses = uses_of([f"Die [{old}] dort"]) + uses_of([f"[{x}] hier" for x in later], 2)
    assert str(next(respelt(uses, "de"))) == f"Die [{read}] dort"
    write_uses(uses, tmp_path, respelt(uses, "de"))
    assert sorted(read_uses(tmp_path)) == sorted(uses)
