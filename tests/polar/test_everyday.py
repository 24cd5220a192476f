"""The space that comes with Lexloom, and the choice of a profile's axes."""

import json
import runpy

import numpy as np
import pytest
import yaml
from huggingface_hub.constants import HF_HUB_CACHE

from lexloom import Encoder, PolarSpace
from lexloom.cli.main import main
from lexloom.contexts.marking import read_marked, unmark
from lexloom.files import artifacts
from lexloom.files.hashes import file_digest
from lexloom.lexicon.english import lemma
from lexloom.polar.methods import projection
from lexloom.polar.oracle.axes import Oracle
from lexloom.polar.oracle.everyday import SHIPPED, TYPICAL, listed_words
from lexloom.polar.scoring.ratings import read_ratings
from lexloom.polar.settings import Variants
from lexloom.polar.spaces.building import build_space
from lexloom.polar.spaces.space import Space
from lexloom.settings.schema import resolve
from runs import REPO, SMALL_MODEL

pytestmark = pytest.mark.slow
GLASGOW = REPO.parent / "shared" / "data" / "polar" / "glasgow" / "glasgow_norms.csv"
WAVES = "Ocean [waves] crash on the rocks."
LISTED = {word for kinds in listed_words().values() for words in kinds.values() for word in words}


@pytest.fixture(scope="module")
def space(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("no-run"))
        return PolarSpace()


def leanings(scales):
    return [(x.left if x.value < 0 else x.right).word for x in scales]


def test_the_shipped_space_is_of_todays_recipe_and_words():
    meta = artifacts.read_meta(SHIPPED)
    assert meta["settings"] == Variants(resolve()).recipe("best").model_dump()
    assert meta["typical"] == file_digest(TYPICAL)
    assert sum(artifacts.file_sizes(SHIPPED).values()) < 10e6


def test_the_first_command_builds_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("HF_HUB_CACHE", HF_HUB_CACHE)  # or the models would move there too
    main(["polar", WAVES, "--json"])
    shown = json.loads(capsys.readouterr().out)["scales"]
    assert {"wet", "aquatic"} <= {x["left" if x["value"] < 0 else "right"] for x in shown[:5]}
    main(["polar", WAVES, "--json", "--all-axes"])
    assert json.loads(capsys.readouterr().out)["scales"] != shown
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A [badger] dug under the hedge.", {"wild", "natural"}),
        ("We shared a [muffin].", {"tasty"}),
        ("They [embezzled] the funds.", {"illegal", "dishonest"}),
        ("The [northern] coast is steep.", {"northern"}),  # an axis without listed words
    ],
)
def test_a_word_that_is_not_listed_gets_axes_that_apply(space, text, expected):
    assert lemma(unmark(text).word) not in LISTED
    assert expected <= set(leanings(space.profile(text, 6)))


def test_a_profile_follows_the_sense(space):
    animal, club = "A [bat] flew out of the cave.", "He hit the ball with a wooden [bat]."
    living = {"alive", "animate", "fauna", "nonhuman"}
    assert living & set(leanings(space.profile(animal, 5)))
    assert not living & set(leanings(space.profile(club, 5)))
    pairs = space.compare(animal, club, 5)
    gaps = [abs(one.value - two.value) for one, two in pairs]
    assert gaps == sorted(gaps, reverse=True)
    assert living & set(leanings(one for one, _ in pairs))


def test_the_sentence_outweighs_the_usual_sense(space):
    shown = leanings(space.profile("Reeds grow on the [bank] of the river.", 5))
    assert "wet" in shown and "commercial" not in shown


def test_near_duplicates_are_shown_once(space):
    text = "an [enormous] house"
    assert {"big", "large"} <= set(leanings(space.profile(text, all_axes=True)))
    assert len({"big", "large"} & set(leanings(space.profile(text)))) == 1


def test_obscure_axes_are_shown_only_if_asked_for(space):
    obscure = "eusporangiate.a.01:leptosporangiate.a.01"
    every = space.profile(WAVES, 2000, all_axes=True)
    sizes = [abs(x.value) for x in every]
    assert sizes == sorted(sizes, reverse=True)
    assert obscure in {x.axis for x in every} - {x.axis for x in space.profile(WAVES, 2000)}
    assert space.profile(WAVES, axes=["eusporangiate:leptosporangiate"])[0].axis == obscure


def test_an_axis_shows_its_key_if_its_words_would_name_another(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    main(["polar", "a [stone]"])
    (line,) = (x for x in capsys.readouterr().out.splitlines() if "hard.a.03:soft.a.01" in x)
    main(["polar", "a [stone]", "--axis", line.split()[-1]])
    assert line.split()[-2] in capsys.readouterr().out


def test_a_blend_has_one_value_everywhere(space):
    parts = space.coordinates([WAVES], axes=["bad:good", "sad:glad"])
    assert len(space.profile(WAVES, axes=np.array(["bad:good", "sad:glad"]))) == 2
    (scale,) = space.profile(WAVES, axes=["bad:good + sad:glad"])
    assert (scale.left.word, scale.value) == ("bad/sad", pytest.approx(parts.mean(), abs=1e-4))
    assert space.coordinates([WAVES], axes=[scale.axis]) == pytest.approx(scale.value, abs=1e-4)


def test_the_words_of_the_blind_check_are_not_listed():
    words = {unmark(x).word for x in read_marked(REPO / "benchmarks" / "everyday-words.txt")}
    assert len(words) == 40
    assert not (words | set(map(lemma, words))) & (LISTED | set(map(lemma, LISTED)))


@pytest.mark.skipif(not GLASGOW.exists(), reason="the Glasgow Norms are not here")
def test_no_rated_word_is_typical_of_an_axis_that_is_scored():
    scales = yaml.safe_load((REPO / "benchmarks" / "glasgow.yaml").read_text())["polar"]["scales"]
    rated = {lemma(x.marked.word) for x in read_ratings(GLASGOW, scales)}
    poles = [x.strip() for blend in scales.values() for x in blend.replace("+", ":").split(":")]
    listed = listed_words()
    assert not rated & {lemma(word) for pole in poles for word in listed[pole]["typical"]}


def test_a_guide_is_fitted_for_another_model(wordnet_tables, tmp_path):
    find_axes = runpy.run_path(str(REPO / "scripts" / "polar" / "oracle.py"))["main"]
    find_axes(tmp_path, wordnet_tables, everyday=True)
    oracle = Oracle.load(tmp_path)
    assert {"hard.a.03:soft.a.01", "buy.v.01:sell.v.01"} <= set(oracle.familiar)
    assert not any("sporangiate" in name for name in oracle.familiar)
    axes = [x for x in oracle.axes if x.name in oracle.familiar and x.name[0] in "bchs"]
    keys = {pole.key for x in axes for pole in (x.left, x.right)}
    oracle = oracle._replace(axes=axes, uses=[x for x in oracle.uses if x.pole in keys])
    asked = unmark("The [magma] glowed in the crater.")
    vectors = Encoder(SMALL_MODEL).embed([*(x.marked for x in oracle.uses), asked])[0]
    built = build_space(oracle, vectors[:-1], weigh=projection.weights)
    built.save(tmp_path)
    artifacts.write_meta(tmp_path, "polar-method")
    shown = Space.load(tmp_path).shown(vectors[-1:], 5)
    assert shown == built.shown(vectors[-1:], 5)
    assert "cold.a.01:hot.a.01" in [built.axes[n].name for n in shown]
    # The words under `also` choose axes, and must move none.
    moved = vectors[:-1] + np.array([x.kind == "also" for x in oracle.uses], np.float32)[:, None]
    assert (build_space(oracle, moved, weigh=projection.weights).weights == built.weights).all()
    few = build_space(oracle, vectors[:-1], weigh=projection.weights, count=2)
    assert sorted(few.shown(vectors[-1:], 5)) == [0, 1]
