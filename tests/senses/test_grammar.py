"""Parts of speech, relations and phrases, in plain and in parsed text."""

import pytest

from lexloom.corpus import store
from lexloom.lexicon import wordnet_source
from lexloom.senses.sampling import choice
from lexloom.senses.sampling.drawing import Drawing, draw
from lexloom.senses.sampling.source import open_source
from lexloom.vocabulary.table import read_vocabulary
from runs import REPO
from word_stages import WordStages

pytestmark = pytest.mark.slow

TEXTS = """\
The hot lamp emitted a bright light.
The light was reflected by the mirror.
The light faded slowly, and night came.
They measured the speed of the light.
Heat and light are forms of energy.
The cause of the light remained a mystery.
She carried a light suitcase.
They will light the candles.
The meeting took place in a barn.
Weddings often take place there.
She takes the place of her mother.
He gave it up.
They have given up.
The picture was taken in 1990.
The banking sector grew.
A quasar is a very bright core of a distant galaxy.
""".splitlines()


def describe(stages, *words, dictionary="wordnet"):
    counts, vocabulary = stages.choose()
    database = wordnet_source.locate(None, REPO / wordnet_source.DOWNLOAD_TO)
    source = open_source([counts], [stages.sentences], "en", dictionary, database)
    entries = choice.listed(words, read_vocabulary(vocabulary), source.text, 1)
    return {x.word: x for x in draw(source, list(entries.values()), Drawing(50, (3, 40), 0))}


def sketch(word, pos):
    return {(x.relation, x.word, x.together) for x in word.collocates if x.pos == pos}


@pytest.fixture(scope="module")
def words(tmp_path_factory):
    texts = [f"{text} ({n})" for text in TEXTS for n in range(4)]
    texts += [f"A rare light {x}." for x in ("flickers", "glows", "shines")]
    stages = WordStages(tmp_path_factory.mktemp("grammar"), texts)
    return describe(stages, "light", "take", "place", "give", "take place", "banking", "quasar")


def test_plain_text_gets_parts_of_speech(words):
    assert words["light"].parts == {
        "noun": {"light": 27},
        "adjective": {"light": 4},
        "verb": {"light": 4},
    }


def test_collocates_by_relation_need_four_uses(words):
    assert sketch(words["light"], "noun") == {
        ("modifiers", "bright", 4),
        ("object of", "emit", 4),
        ("object of", "reflect", 4),
        ("subject of", "fade", 4),
        ("… of", "speed", 4),
        ("… of", "cause", 4),
        ("and/or", "heat", 4),
    }
    assert sketch(words["light"], "adjective") == {("modifies", "suitcase", 4)}
    assert sketch(words["light"], "verb") == {("objects", "candle", 4)}
    assert "emitted a bright light" in {x.phrase for x in words["light"].collocates}


def test_an_idiom_stands_under_its_words_in_every_inflection(words):
    for word in ("take", "place"):
        (phrase,) = words[word].phrases  # and "taken in 1990" is no "take in"
        assert (phrase.phrase, phrase.frequency) == ("take place", 8)
        assert {use.form for use in phrase.uses} == {"took place", "take place"}
    assert all("mother" in use.text for use in words["place"].uses)
    assert words["take place"].frequency == 8
    assert {use.form for use in words["give"].phrases[0].uses} == {"gave it up", "given up"}


def test_a_term_that_the_run_counts_is_found_in_every_inflection_too(tmp_path):
    (listed := tmp_path / "terms.txt").write_text("take place\n")
    stages = WordStages(
        tmp_path, [f"{x} ({n})" for x in TEXTS for n in range(5)], word_list=str(listed)
    )
    assert describe(stages, "take place")["take place"].frequency == 10


def test_defining_sentences_are_found(words):
    assert len(words["quasar"].defining) == 4 and not words["light"].defining


SENTENCE = "Old/ADJ dogs/NOUN often/ADV chase/VERB cats/NOUN and/CCONJ birds/NOUN in/ADP parks/NOUN"


@pytest.mark.parametrize(
    "heads",
    [[1, 3, 3, -1, 3, 6, 4, 8, 3], [1, 3, 3, -1, 3, 4, 4, 3, 7]],
    ids=["Universal Dependencies", "spaCy"],
)
def test_a_corpus_with_parses_gives_their_relations(tmp_path, heads):
    forms, kinds = zip(*(x.split("/") for x in SENTENCE.split()), strict=True)
    text = " ".join(forms)
    tags = [
        (text.index(x), text.index(x) + len(x), x.lower().removesuffix("s"), kind)
        for x, kind in zip(forms, kinds, strict=True)
    ]
    stages = WordStages(tmp_path, [])
    rows = [(text + "." * n, "0", n, True, tags, heads) for n in range(5)]
    rows += [(f"She fed the hungry cats ({n}).", "0", n, False, None, None) for n in range(9)]
    store.write_runs(rows, stages.sentences / store.FILE)
    found = describe(stages, "chase", "cat", "dog", dictionary="none")
    assert sketch(found["chase"], "verb") == {
        ("subjects", "dog", 5),
        ("modifiers", "often", 5),
        ("objects", "cat", 5),
        ("in …", "park", 5),  # no pattern reaches that far
    }
    assert sketch(found["cat"], "noun") == {
        ("object of", "chase", 5),
        ("and/or", "bird", 5),
        ("modifiers", "hungry", 9),
        ("object of", "feed", 9),
    }
    assert sketch(found["dog"], "noun") == {("subject of", "chase", 5), ("modifiers", "old", 5)}
