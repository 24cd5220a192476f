"""The checks that keep siblings, opposites, look-alikes and derived words out of exports."""

import numpy as np
import pytest
import yaml

from lexloom.encoder import hub
from lexloom.files.errors import LexloomError
from lexloom.lexicon import wordnet_source
from lexloom.pairs.relations import CLASSES, CONFIDENT
from lexloom.thesaurus.methods.relations import ENTAILMENT, MULTILINGUAL_ENTAILMENT
from lexloom.thesaurus.relations.checks import lexicon, look_alikes, odds
from lexloom.thesaurus.relations.checks.entailment import entailment_odds
from lexloom.thesaurus.relations.pairs import Pairs
from lexloom.vectors.lists import NONE
from lexloom.vocabulary.table import Entry
from runs import REPO, plan

pytestmark = pytest.mark.slow  # WordNet and the model of entailment take seconds to load
WEIGHTS = REPO / "resources" / "relations" / "checks.json"
SIBLINGS = "hour/minute afternoon/morning actor/actress dozen/thousand uncle/aunt violin/cello"
LOOK_ALIKES = (
    "nitrite/nitride carboxyl/carbonyl chromatid/chromatin fermium/fermion capital/capitol"
)
DERIVED = "leaders/leadership oligarch/oligarchy life/live poem/poet code/coding left/leave"
DERIVED += " life/living map/mapping wool/woollen"  # WordNet has these as synonyms
SYNONYMS = "film/movie illness/sickness car/automobile doctor/physician"


def split(text):
    return [pair.split("/") for pair in text.split()]


@pytest.fixture(scope="module")
def model():
    try:
        return hub.fetch(*ENTAILMENT)
    except LexloomError as error:  # not every mirror of the hub has it
        pytest.skip(str(error))


def looked_up(words, pos="noun"):
    entries = [Entry(word, pos, 1, 1, [], [], False) for pair in words for word in pair]
    pairs = Pairs(*np.arange(len(entries)).reshape(-1, 2).T, len(entries))
    database = wordnet_source.locate(None, REPO / wordnet_source.DOWNLOAD_TO)
    listed = lexicon.look_up(pairs, entries, database)
    return listed, lexicon.shared_senses(pairs, entries, listed, database)


def judged(words, model, with_wordnet, chance, kind=odds.ENGLISH):
    """Each pair's chances, where the classifier gave a synonym `chance` and `related` the rest."""
    chances = np.zeros((len(words), len(CLASSES)), np.float32)
    chances[:, 0], chances[:, -1] = chance, 1 - chance
    unlisted = np.full(len(words), NONE), np.zeros(len(words))
    listed, shared = looked_up(words) if with_wordnet else unlisted
    checks = odds.check(words, chances[:, 0], shared, model and entailment_odds(model, words))
    weights = odds.read_weights(WEIGHTS, kind if model else odds.WITHOUT)
    same = odds.weigh(checks, listed != NONE, weights)
    revised = odds.revise(chances, same, checks, words)
    np.testing.assert_allclose(revised.sum(1), 1, atol=1e-5)
    return dict(zip(map("/".join, words), revised, strict=True))


@pytest.mark.parametrize("with_wordnet", [False, True])
def test_only_synonyms_pass_though_the_classifier_is_sure_of_all(model, with_wordnet):
    words = split(f"{SIBLINGS} {LOOK_ALIKES} {DERIVED} {SYNONYMS}")
    found = judged(words, model, with_wordnet, 0.87)
    assert [pair for pair in found if found[pair][0] >= CONFIDENT] == SYNONYMS.split()
    relations = {pair: CLASSES[chances.argmax()] for pair, chances in found.items()}
    assert relations["afternoon/morning"] == relations["uncle/aunt"] == "sibling"
    assert relations["oligarch/oligarchy"] == relations["code/coding"] == "derived"


def test_look_alikes_are_held_back_without_a_model_too():
    found = judged(split(f"{LOOK_ALIKES} Gesetz/Gesetzgeber Auto/Wagen"), None, False, 0.99)
    assert [pair for pair in found if found[pair][0] >= CONFIDENT] == ["Auto/Wagen"]


@pytest.mark.parametrize("with_wordnet", [False, True])
def test_without_a_model_a_doubtful_pair_is_not_lifted_into_an_export(with_wordnet):
    found = judged(split("former/latter coupe/sedan"), None, with_wordnet, 0.65)
    assert all(chances[0] < CONFIDENT for chances in found.values())


def test_a_suffix_derives_a_word_and_a_clipping_does_not():
    derived = split("map/mapping code/coding oligarch/oligarchy leaders/leadership host/hostess")
    others = split("exam/examination rain/rainfall fort/fortress analytic/analytical")
    assert [pair for pair in derived + others if look_alikes.is_derived(*pair)] == derived


def test_a_run_in_which_no_pair_is_worth_checking(model):
    assert judged([], model, False, 0.5) == {}


@pytest.mark.parametrize(
    ("word", "other", "expected"),
    [
        ("ever", "never", True),
        ("pine", "pineapple", True),
        ("nitrite reductase", "nitride reductase", True),
        ("illness", "sickness", False),
        ("analytic", "analytical", False),
        ("tumour cell", "cancer cell", False),
        ("type 2 diabetes", "type ii diabetes", False),
    ],
)
def test_words_look_alike_by_the_parts_in_which_they_differ(word, other, expected):
    assert look_alikes.look_alike(word, other) == look_alikes.look_alike(other, word) == expected


def test_a_synonym_in_a_rare_sense_counts_for_little():
    words = split("car/automobile hour/minute leaders/leadership car/table CAP/cap")
    usual, rare, plural, unlisted, short_form = looked_up(words)[1]
    assert usual > 0.9 and 0 < rare < 0.1 and 0 < plural < 0.3
    assert unlisted == short_form == 0


def test_the_preset_search_looks_pairs_up():
    preset = yaml.safe_load((REPO / "workflow" / "presets" / "search.yaml").read_text())
    (step,) = (x for x in plan(preset)[1] if x.stage == "relations")
    assert {"wordnet", "model"} <= set(step.sources)


def test_outside_english_too_an_opposite_or_a_part_is_held_back():
    try:
        model = hub.fetch(*MULTILINGUAL_ENTAILMENT)
    except LexloomError as error:  # not every mirror of the hub has it
        pytest.skip(str(error))
    words = [("häufig", "selten"), ("Finger", "Hand"), ("Effekt", "Wirkung"), ("enorm", "riesig")]
    found = judged(words, model, False, 0.8, odds.MULTILINGUAL)
    opposite, part, same, near = (x[0] for x in found.values())
    assert same >= CONFIDENT and same > near > 0.5 > max(opposite, part)
