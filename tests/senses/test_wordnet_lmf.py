"""Entries as a wordnet in WN-LMF."""

import os

import pytest
import wn
from lxml import etree
from wn import lmf
from wn.validate import validate

from lexloom.senses.drafting.tables import migrated
from lexloom.senses.export.wordnet_lmf import wordnet_lmf

ODD_WORDS = ["a b", "a_b", "a_20_b", "a", "a.1", "a.1.synset", "A", "3d", "光", "<&\"'>", "x\x01y"]


def sense(number, *neighbours, label="", text="A use."):
    """A neighbour is its word, sense, relation and score."""
    keys = ("word", "sense", "relation", "score")
    return {
        "sense": number,
        "share": 0.5,
        "uses": 25,
        "label": label,
        "neighbours": [dict(zip(keys, near, strict=True)) for near in neighbours],
        "collocates": [{"word": "bright", "log_dice": 9.5, "count": 3}],
        "examples": [{"text": text, "start": 2, "end": 5, "document": "a&b\x02.txt"}],
    }


def entry(word, *senses, pos="noun"):
    return migrated({"word": word, "pos": pos, "frequency": 100, "senses": senses, "forms": []})


RELATIONS = ["synonym", "variant", "abbreviation", "broader", "narrower", "sibling", "related"]
NEIGHBOURS = [(name, 1, name, 0.5) for name in (*RELATIONS, "opposite", "derived")]
NOT_THERE = [("lamp", None, "synonym", 0.9), ("glow", 1, "sibling", 0.9), ("a", 2, "related", 0.9)]
ENTRIES = [
    entry(
        "light",
        sense(1, *NEIGHBOURS, *NOT_THERE, label="glow, lamp", text="A <light>\x0cshone."),
        sense(2, ("light", 2, "synonym", 1)),
    ),
    *(entry(name, sense(1)) for name, *_ in NEIGHBOURS),
    *(entry(word, sense(1), pos="term") for word in ODD_WORDS),
]


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Into the wn library, which must have no complaint."""
    monkeypatch.setattr(wn.config, "data_directory", tmp_path)

    def load(text):
        (file := tmp_path / "senses.xml").write_text(text, encoding="utf-8")
        (lexicon,) = lmf.load(file, progress_handler=None)["lexicons"]
        report = validate(lexicon, progress_handler=None)
        assert not [code for code, check in report.items() if check["items"]]
        wn.add(file, progress_handler=None)
        return wn.Wordnet("lexloom-en", expand="")

    return load


def related(item):
    """The words at the other end, by relation."""
    return {
        kind: [x.lemmas()[0] if isinstance(x, wn.Synset) else x.word().lemma() for x in others]
        for kind, others in item.relations().items()
    }


def test_wn_reads_the_entries(load):
    wordnet = load(wordnet_lmf(ENTRIES, "en"))
    first, second = wordnet.word("lexloom-en-light").senses()
    assert (first.id, first.counts(), first.synset().pos) == ("lexloom-en-light.1", [25], "n")
    assert first.synset().definition() == "glow, lamp"
    assert first.synset().examples() == ["A <light> shone."]
    assert related(first) == {"antonym": ["opposite"], "derivation": ["derived"]}
    assert {kind: set(words) for kind, words in related(first.synset()).items()} == {
        "eq_synonym": {"synonym", "variant", "abbreviation"},
        "hypernym": {"broader"},
        "hyponym": {"narrower"},
        "similar": {"sibling"},
        "also": {"related"},
    }
    assert related(wordnet.synsets("broader")[0]) == {"hyponym": ["light"]}
    assert related(second.synset()) == {}
    assert {word.lemma() for word in wordnet.words(pos="u")} == {*ODD_WORDS[:-1], "x y"}


def test_the_hierarchy_has_no_loop_and_one_part_of_speech(load):
    entries = [
        entry("a", sense(1, ("b", 1, "broader", 0.9), ("run", 1, "broader", 0.9))),
        entry("b", sense(1, ("c", 1, "broader", 0.8), ("a", 1, "broader", 0.7))),
        entry("c", sense(1, ("a", 1, "broader", 0.6))),
        entry("run", sense(1), pos="verb"),
    ]
    (synset,) = load(wordnet_lmf(entries, "en")).synsets("a")
    assert [x.lemmas() for x in synset.hypernym_paths()[0]] == [["b"], ["c"]]
    assert sorted(related(synset)["also"]) == ["c", "run"]


FAULTS = [
    ('relType="hypernym"', 'relType="broader"'),
    ('target="lexloom-en-opposite.1"', 'target="lexloom-en-glow.1"'),
    ('id="lexloom-en-A"', 'id="lexloom-en-a"'),
]


@pytest.mark.parametrize("fault", FAULTS)
def test_the_check_by_wn_can_fail(load, fault):
    with pytest.raises(AssertionError):
        load(wordnet_lmf(ENTRIES, "en").replace(*fault))


def test_the_dtd_accepts_the_export_and_not_a_faulty_one():
    if not (path := os.environ.get("LEXLOOM_TEST_LMF_DTD")):  # it has no licence to be copied
        pytest.skip("LEXLOOM_TEST_LMF_DTD does not name a copy of WN-LMF-1.3.dtd")
    dtd, text = etree.DTD(path), wordnet_lmf(ENTRIES, "en")
    dtd.assertValid(etree.fromstring(text.encode()))
    for fault in [*FAULTS, (' ili=""', ""), ("-3d", "-3 d")]:
        assert not dtd.validate(etree.fromstring(text.replace(*fault).encode()))


def test_an_id_does_not_depend_on_the_other_words():
    for entries in (ENTRIES, [entry("a b", sense(1))]):
        assert ' id="lexloom-en-a_20_b.1"' in wordnet_lmf(entries, "en")
