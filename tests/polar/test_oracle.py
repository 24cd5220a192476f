"""Where the axes come from: WordNet, or a user's file."""

import numpy as np
import pytest

from lexloom import LexloomError
from lexloom.contexts.marking import Marked
from lexloom.lexicon.mentions import find_mention
from lexloom.lexicon.wordnet_import import Reader
from lexloom.lexicon.wordnet_source import DOWNLOAD_TO, locate
from lexloom.polar.methods import basis
from lexloom.polar.oracle.pole_file import read_poles
from lexloom.polar.oracle.wordnet_oracle import from_wordnet
from lexloom.polar.spaces.blends import find_axis
from lexloom.polar.spaces.building import build_space


@pytest.mark.parametrize(
    ("word", "pos", "expected"),
    [
        ("rise", "verb", "The sun [rose] early"),
        ("well", "adverb", "a well-made plan went [well]"),
        ("up-to-date", "adjective", "an [up to date] list"),
        ("nonstop", "adjective", "[Nonstop] flights"),
        ("give up", "verb", "he [gave up] soon"),
        ("short", "adjective", "a [short]-lived joy"),
    ],
)
def test_a_poles_word_is_found_in_any_form(word, pos, expected):
    assert str(find_mention(word, pos, expected.replace("[", "").replace("]", ""))) == expected
    assert find_mention("art", "noun", "the party started") is None


@pytest.mark.slow
def test_wordnets_axes_go_by_sense():
    oracle = from_wordnet(Reader(locate(None, DOWNLOAD_TO)), {}, related=2, instances=5)
    assert 1650 < len(oracle.axes) < 1800
    number, sign = find_axis("small:large", oracle.axes)
    assert (oracle.axes[number].name, sign) == ("large.a.01:small.a.01", -1)
    assert oracle.axes[number].left.definition.startswith("above average in size")
    assert ("large.a.01", Marked.alone("river"), "instance") in oracle.uses
    assert len({axis.name for axis in oracle.axes if axis.right.word == "wet"}) > 1
    with pytest.raises(LexloomError, match=r"kern.v.01:kern.v.02 is not .* no example of kern"):
        find_axis("kern:kern", oracle.axes, oracle.left_out)
    with pytest.raises(LexloomError, match=r"these words: .*bad.a.01:good.a.01"):
        find_axis("bad:god", oracle.axes)


def test_a_users_poles(tmp_path):
    (path := tmp_path / "poles.csv").write_text(
        "Axis;Pole;Example\ndust;dust#1;She dusted the shelf\ndust;dust#2;[Dust] the cake\n"
        "twin;sofa;a [couch]\ntwin;couch;a couch\n"
    )
    oracle = read_poles(path)
    vectors = np.array([[1, 0], [0, 1], [1, 1], [1, 1]], np.float32)
    space = build_space(oracle, vectors, weigh=basis.weights)
    assert space.directions.tolist() == [[-1, 1]]
    with pytest.raises(LexloomError, match=r"twin is not in this space: its poles are twins"):
        find_axis("sofa:couch", space.axes, space.left_out)
    faults = {"a,hot,so warm": "line 1: the example lacks 'hot'", "a,x,x\na,x,x": "needs two poles"}
    for text, message in faults.items():
        path.write_text(text)
        with pytest.raises(LexloomError, match=message):
            read_poles(path)
