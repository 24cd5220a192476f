"""The words of a corpus that is not English."""

import runpy
import sys

import pytest

from lexloom.corpus import store
from lexloom.files.errors import LexloomError
from lexloom.lexicon import compounds
from lexloom.vocabulary import tokens
from lexloom.vocabulary.finder import WordFinder
from lexloom.vocabulary.lemma_table import read_lemmas
from runs import REPO
from word_stages import WordStages

GERMAN = [
    "Der Ausschuss hat dabei über die Strasse und die Würde der Menschen beraten",
    "In den Ausschüssen würde man deshalb drei alte Strassen dringend prüfen",
    "Alte Häuser brauchen dringende Hilfe, sagt er seit einem Jahr",
    "Wir haben dem dringenden Antrag zugestimmt, und sie werden auch zustimmen",
    "Wir stimmen dem Antrag gern zu, denn die Zahlen stimmen",
    "Das Europäische Parlament will eine europäische Lösung und ein europäisches Recht",
]
FRENCH = [
    "Jusqu'à l'école, dit-il, Pierre n'a pas vu la pierre qu'elle cherchait",
    "Ecole ou église, il a pris rendez-vous avec Pierre et son cœur bat",
    "Elle dit que Pierre a bon coeur, lorsqu'il va à l'école",
    "Y a-t-il une raison, et qui la lui a donnée",
]


def words(folder, texts, language, **settings):
    """The stages, and the entries by word."""
    stages = WordStages(folder, [f"{x} {n}." for x in texts for n in range(6)], language=language)
    return stages, stages.vocabulary(**settings)[0]


@pytest.fixture(scope="module")
def german(tmp_path_factory):
    return words(tmp_path_factory.mktemp("german"), GERMAN, "de")


def test_function_words_go_and_the_nouns_that_look_like_them_stay(german):
    found = german[1].keys()
    assert found.isdisjoint(["der", "dabei", "deshalb", "drei", "seit", "werden", "Wir", "auch"])
    assert found >= {"Würde", "Mensch", "Jahr", "Recht"}


def test_a_headword_is_spelt_and_read_as_the_corpus_has_it(german):
    found = {word: set(entry.forms) for word, entry in german[1].items()}
    assert found["Ausschuss"] == {"ausschuss", "ausschüssen"}
    assert found["Strasse"] == {"strasse", "strassen"}
    assert found["dringend"] == {"dringend", "dringende", "dringenden"}
    assert german[1]["alt"].frequency == 12 and german[1]["europäisch"].frequency == 18
    assert found.keys().isdisjoint(["Ausschuß", "Strass", "dringen", "Alter", "Alte"])


def test_a_separated_verb_counts_for_its_whole(german):
    finder = WordFinder("de", lemmatise=True, wordnet=None, chosen=read_lemmas(german[0].lemmas()))
    found = [finder.readings[n].word.lemma for n in finder.find(GERMAN[4], None).readings]
    assert (found[1], found[-1]) == ("zustimmen", "stimmen")


def test_elision_clitics_and_accents_make_no_words(tmp_path):
    found = words(tmp_path, FRENCH, "fr", names=False)[1]
    assert set(found["école"].forms) == {"école", "ecole"}
    assert set(found["dire"].forms) == {"dit", "dit-il"}
    assert [x.frequency for x in found.values() if x.word in ("cœur", "coeur")] == [12]
    assert found["pierre"].frequency == 6 and "rendez-vous" in found
    assert found.keys().isdisjoint(["a-t-il", "jusqu", "lorsqu", "qu", "Pierre", "elle"])


@pytest.mark.parametrize(
    ("language", "text", "kept", "gone"),
    [
        ("fr", "Ces personnes et les gens ont un passé", "personne gens", "ces et"),
        ("ru", "Но человек любит жизнь и работу", "человек жизнь", "но"),
        ("el", "Το σπίτι είναι μεγάλο αλλά παλιό", "σπίτι", "αλλά"),
        ("tr", "Bugün Ankara'nın evleri ve Irak'ta okullar", "ev okul", "nın ta ve"),
    ],
)
def test_each_language_keeps_its_content_words(tmp_path, language, text, kept, gone):
    found = words(tmp_path, [text], language)[1].keys()
    assert found >= set(kept.split()) and found.isdisjoint(gone.split())


def test_a_tagged_corpus_needs_no_lemma_dictionary(tmp_path):
    (tmp_path / "sentences").mkdir()
    row = ("집이 크다", "0", 0, False, [(0, 2, "집", "NOUN"), (3, 5, "크다", "ADJ")], None)
    store.write_runs([row], tmp_path / "sentences" / store.FILE)
    runpy.run_path(REPO / "scripts/shared/lemmas.py")["main"](
        tmp_path, [tmp_path / "sentences"], language="ko"
    )
    assert read_lemmas(tmp_path) == {}


def test_a_taggers_nouns_keep_their_capital_and_its_signs_are_no_words():
    finder = WordFinder("de", lemmatise=True, wordnet=None)
    tags = [(0, 4, "auch", "ADV"), (5, 17, "abgeordneter", "NOUN"), (18, 19, "§", "NOUN")]
    found = [finder.readings[n].word for n in finder.find("Auch Abgeordneten §", tags).readings]
    assert found == [("auch", "function"), ("Abgeordneter", "noun"), ("§", "symbol")]


def test_a_segmenter_finds_words_without_spaces(tmp_path):
    found = words(tmp_path, ["我们喜欢学习中文，他们喜欢猫"], "zh")[1]
    assert found["喜欢"].frequency == 12 and {"学习", "中文", "猫"} <= found.keys()
    assert "我们" not in found
    assert tokens.split("😀ภาษาไทย!", "th") == ["😀", "ภาษา", "", "ไทย", "!"]


def test_without_a_segmenter_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "icu4py.breakers", None)
    with pytest.raises(LexloomError, match="pip install icu4py"):
        tokens.split_all(["我们喜欢"], "zh")


@pytest.mark.parametrize(
    ("word", "language", "parts"),
    [
        ("klimaschutz", "de", ("klima", "schutz")),
        ("arbeitsschutz", "de", ("arbeit", "schutz")),
        ("haushalt", "de", None),  # far commoner than its parts
        ("klimaschutz", "fr", None),
    ],
)
def test_compounds_split_by_their_parts_counts(word, language, parts):
    counts = {"klima": 50, "schutz": 150, "arbeit": 90, "haus": 90, "halt": 5, "haushalt": 300}
    assert compounds.split(word, lambda x: counts.get(x, x == word), language) == parts
