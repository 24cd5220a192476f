"""A word's reading fits its sentence, whatever its letter case, and keeps its signs."""

import random
import string
from collections import Counter

import pytest

from lexloom.corpus import reader, sources
from lexloom.senses.sampling.occurrences import find
from lexloom.senses.sampling.source import open_source
from lexloom.vocabulary import tokens
from lexloom.vocabulary.finder import WordFinder
from runs import REPO
from word_stages import WordStages

CASES = REPO / "tests" / "cases" / "vocabulary"
HOMOGRAPHS = {
    "Dry [leaves] covered the path.": "leaf",
    "[Leaves] fall in autumn.": "leaf",
    "She [leaves] at noon.": "leave",
    "The train [leaves] the station at six.": "leave",
    "The boats saved many [lives] last winter.": "life",
    "He [lives] in Leeds.": "live",
    "The books are on the [shelves].": "shelf",
    "The council [shelves] the plan.": "shelve",
    "He cut it with a [saw].": "saw",
    "We [saw] the sea.": "see",
    "She [left] the room.": "leave",
    "Raise your [left] hand.": "left",
    "They [found] a coin.": "find",
    "They hope to [found] a city.": "found",
    "Prices [rose] again.": "rise",
    "She picked a red [rose].": "rose",
    "They are [building] a bridge.": "build",
    "The [building] is old.": "building",
    "They [developed] a drug.": "develop",
    "Ants [feed] on sap.": "feed",
    "The passengers and [crew] on the ship.": "crew",
}


@pytest.fixture(params=["corpus", "wordnet"])
def source(request):
    return request.param


@pytest.fixture
def finder(source, wordnet_tables):
    return WordFinder("en", lemmatise=True, wordnet=wordnet_tables if source == "wordnet" else None)


@pytest.fixture(scope="module")
def news():
    found = reader.CorpusReader().read(sources.gensim_data("lee_background.cor"))
    return sorted({sentence.text for sentence in found})


def words(finder, text):
    return [finder.readings[number].word for number in finder.find(text, None).readings]


def vocabulary(folder, texts, source, wordnet):
    """As the default settings and the preset `search` choose it."""
    folder.mkdir()
    stages = WordStages(folder, texts, source, wordnet)
    if source == "wordnet":
        return stages.vocabulary(pos=["noun"])
    return stages.vocabulary(collocations=stages.collocations())


@pytest.mark.parametrize("case", [str, str.upper])
def test_a_form_with_several_lemmas_is_read_by_its_sentence(finder, case):
    def lemma(marked):
        numbers, starts = finder.find(case(marked).replace("[", "").replace("]", ""), None)
        return finder.readings[numbers[starts.index(marked.index("["))]].word.lemma

    assert {marked: lemma(marked) for marked in HOMOGRAPHS} == HOMOGRAPHS


def test_plurals_count_for_their_nouns(tmp_path, source, wordnet_tables):
    texts = (CASES / "shop.txt").read_text(encoding="utf-8").splitlines()
    entries, sampled = vocabulary(tmp_path / "run", texts, source, wordnet_tables)
    assert (entries["leaf"].frequency, entries["life"].frequency) == (11, 10)
    assert (sampled["leaf"], sampled["life"]) == (10, 10)
    assert not {"leave", "live"} & set(entries)


def test_a_plural_counts_though_its_singular_is_mostly_another_word(tmp_path, wordnet_tables):
    texts = [f"She sold {n} red roses as prices rose." for n in range(5)] + ["It is a rose."]
    entries, _ = vocabulary(tmp_path / "run", texts, "wordnet", wordnet_tables)
    assert (entries["rose"].frequency, entries["rose"].forms) == (6, ["roses", "rose"])


def test_a_reading_depends_on_its_own_sentence_alone(finder, news):
    texts = [*news[::10], "She", "", "leaves", "OLD", "MEN are", "The", "leaves", ".NET", "C", "++"]
    together = finder.find_all(texts, [None] * len(texts)).each()
    assert list(together) == [finder.find(text, None) for text in texts]


@pytest.mark.parametrize("texts", [["saw"], ["saw", "We saw it", "saw"]])
def test_tags_go_before_the_guess(finder, texts):
    tags = [[(0, 3, "saw", "NOUN")] if text == "saw" else None for text in texts]
    found = [finder.readings[n].word.lemma for n in finder.find_all(texts, tags).readings]
    assert found == " ".join(texts).replace("We saw", "we see").split()


def test_a_corpus_in_capitals_reads_as_in_lower_case(tmp_path, source, wordnet_tables, news):
    (upper, sampled), (lower, _) = (
        vocabulary(tmp_path / case.__name__, sorted(set(map(case, news))), source, wordnet_tables)
        for case in (str.upper, str.lower)
    )
    assert upper == lower
    assert len(upper) > 400
    assert sampled == {word: min(entry.sentences, 10) for word, entry in upper.items()}
    assert source == "wordnet" or "prime minister" in upper


@pytest.mark.parametrize("case", [str.upper, string.capwords])
def test_three_quarters_in_capitals_or_titles_lose_no_words(tmp_path, wordnet_tables, news, case):
    mixed = [case(text) if n % 4 else text for n, text in enumerate(news)]
    found, _ = vocabulary(tmp_path / "mixed", mixed, "wordnet", wordnet_tables)
    usual, _ = vocabulary(tmp_path / "usual", news, "wordnet", wordnet_tables)
    assert len(usual.keys() - found.keys()) < 0.02 * len(usual)


def test_a_name_stays_one_in_headings(tmp_path, wordnet_tables):
    texts = [f"They asked Bush about {n} ships in the harbour." for n in range(20)]
    texts += [f"BUSH SENDS {n} SHIPS TO BUSH" for n in range(3)]
    texts += [f"Why Bush Sent {n} Ships to Sea" for n in range(3)]
    texts += [f"A bird sat in bush {n}." for n in range(5)]
    entries, sampled = vocabulary(tmp_path / "run", texts, "wordnet", wordnet_tables)
    assert (entries["bush"].frequency, entries["bush"].sentences, sampled["bush"]) == (5, 5, 5)
    assert entries["ship"].frequency == 26


def test_a_few_small_letters_do_not_end_the_shouting(finder):
    text = "McDONALD DIDN'T GIVE CATS, DOGS OR MICE 5 mg OF SALT."
    assert words(finder, text)[1:] == words(finder, text.lower())[1:]


def test_listed_words_are_found_in_capitals():
    finder = WordFinder(
        "en", lemmatise=True, wordnet=None, listed=["DNA", "WHO", "kubelet", "tea leaf"]
    )
    found = [word.lemma for word in words(finder, "WHO HAS DNA, KUBELETS OR DRY TEA LEAVES?")]
    assert found == ["who", "has", "DNA", "kubelet", "or", "dry", "tea leaf"]


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("C++, C#, F# and C/C++.", "C++ C# F# and C C++"),
        ("(.NET), ASP.NET, Node.js or D3.js.", ".NET ASP.NET Node.js or D3.js"),
        ("c++11 c# .net R&D at AT&T, I/O", "c++11 c# .net R&D at AT&T I/O"),
        ("HIV+ and CD4+ cells", "HIV+ and CD4+ cells"),
        ("It ended.Then we left .and so...soon", "It ended Then we left and so soon"),
        ("a+b, 18+, e.g. 3.50, item# 4, #tag", "a b 18 e g 3 50 item 4 tag"),
        ("and/or, mg/l, black&white", "and or mg l black white"),
    ],
)
def test_a_sign_belongs_only_to_a_name(text, forms):
    assert tokens.split(text)[1::2] == forms.split()


def test_signs_are_cut_alike_in_one_text_and_in_many():
    lots = random.Random(0)
    bits = [*"Cé4 +#&/.-(", "js", "NET", "++", "n'T", "語"]
    texts = ["".join(lots.choices(bits, k=lots.randrange(9))) for _ in range(5000)]
    forms, _, indexes, _ = tokens.split_all(texts)
    assert [forms[n] for n in indexes] == [x for text in texts for x in tokens.split(text)[1::2]]


def test_frequent_names_with_signs_are_words(tmp_path):
    texts = [sentence.text for sentence in reader.CorpusReader().read(CASES / "jobs.txt")]
    entries, sampled = vocabulary(tmp_path / "run", texts, "corpus", None)
    assert [sampled[word] for word in ("c++", "c#", ".net", "node.js", "java")] == [7] * 5
    assert not {"NET", "net", "node", "js"} & set(entries)


def test_a_name_with_signs_can_be_listed_and_can_start_a_term(tmp_path):
    (listed := tmp_path / "words.txt").write_text("C++\n")
    texts = [f"We need ({n}) a .NET developer, or one for c++, or C." for n in range(5)]
    stages = WordStages(tmp_path, texts, word_list=str(listed))
    _, sampled = stages.vocabulary(collocations=stages.collocations())
    assert (sampled["C++"], sampled[".net developer"]) == (5, 5)
    source = open_source([stages.choose()[0]], [stages.sentences], "en", "none", None)
    asked = [source.text.entry(typed, 1) for typed in ("C++", ".NET developer")]
    assert Counter(n for found in find(source, asked, {}) for n in found.hits.words) == {0: 5, 1: 5}


@pytest.mark.parametrize(
    ("language", "text", "forms"),
    [
        ("fr", "Aujourd'hui l'ami de quelqu'un", ["Aujourd'hui", "l", "ami", "de", "quelqu'un"]),
        ("ca", "l'col·legi", ["l", "col·legi"]),
        ("uk", "'п'ять'", ["п'ять"]),
        ("en", "aujourd'hui", ["aujourd", "hui"]),
    ],
)
def test_word_boundaries_follow_the_language(language, text, forms):
    assert tokens.split(text, language)[1::2] == forms
    together = tokens.split_all([text], language)
    assert [together.forms[n] for n in together.indexes] == forms
    assert all(map(text.startswith, forms, together.starts))


@pytest.mark.parametrize("lemmatise", [False, True])
def test_turkish_capitals(lemmatise):
    finder = WordFinder("tr", lemmatise=lemmatise, wordnet=None)
    found = finder.find("Işık ışık İnsan insan", None).readings
    assert [finder.readings[n].word.lemma for n in found] == ["ışık", "ışık", "insan", "insan"]
