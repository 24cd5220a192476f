import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from lexloom.contexts import index, sampling
from lexloom.corpus import reader, sources, store
from lexloom.lexicon import wordnet
from lexloom.lexicon.variants import find_variants
from lexloom.vocabulary import choice, collocations, counting
from lexloom.vocabulary.finder import WordFinder
from lexloom.vocabulary.numbered import NumberedText
from lexloom.vocabulary.numbering import write_numbered


def batches(texts):
    return [pa.record_batch({"id": range(len(texts)), "text": texts, "tags": [None] * len(texts)})]


def vocabulary(folder, texts, finder, **criteria):
    write_numbered(batches(texts), finder, folder)
    counting.write_counts(NumberedText(folder), folder / counting.FILE)
    usual = {"source": "corpus", "pos": None, "min_sentences": 2, "size": None}
    wanted = choice.Criteria(
        **usual | dict.fromkeys(["listed", "collocations", "wordnet"], ()) | criteria
    )
    counts = counting.read_counts([folder / counting.FILE], wanted.min_sentences, wanted.listed)
    return choice.choose(counts, wanted)


@pytest.fixture(scope="module")
def wordnet_forms(wordnet_tables):
    return wordnet.forms(wordnet_tables)


@pytest.mark.parametrize(
    ("form", "lemma", "pos"),
    [
        ("mice", "mouse", "noun"),
        ("cities", "city", "noun"),
        ("years", "year", "noun"),
        ("planes", "plane", "noun"),
        ("building", "building", "noun"),
        ("owner", "owner", "noun"),
        ("seed", "seed", "noun"),
        ("wrote", "write", "verb"),
        ("quickly", "quickly", "adverb"),
    ],
)
def test_wordnet_readings(wordnet_forms, form, lemma, pos):
    assert wordnet_forms[form] == (lemma, pos)


def test_excluded_words_are_left_out_with_the_reason(tmp_path, wordnet_tables):
    finder = WordFinder("en", lemmatise=True, wordnet=wordnet_tables)
    texts = ["The mice ate cheese.", "A mouse wants cheese."]
    entries, left_out = vocabulary(tmp_path, texts, finder, excluded={"mouse"})
    assert [entry.word for entry in entries] == ["cheese"]
    assert left_out == [("mouse", 2, "in vocabulary.exclude")]


def test_nouns_count_their_inflections_but_not_names(tmp_path, wordnet_tables):
    texts = [
        "Mice don't like a mouse in it.",
        "The mouse wrote in a bush to Bush.",
        "Bush wrote about Bush and the blorp.",
        "We don't see a blorp.",
        "Sydney is far.",
        "We fly to Sydney.",
        "They left Sydney.",
    ]
    finder = WordFinder("en", lemmatise=True, wordnet=wordnet_tables)
    entries, left_out = vocabulary(
        tmp_path,
        texts,
        finder,
        source="wordnet",
        pos=["noun"],
        wordnet=wordnet.lemmas(wordnet_tables),
    )
    assert [entry[:5] for entry in entries] == [("mouse", "noun", 3, 2, ["mouse", "mice"])]
    assert {word: reason for word, _, reason in left_out} == {
        "blorp": "not in WordNet",
        "bush": "mostly a name",
        "sydney": "mostly a name",
        "write": "part of speech: verb",
    }


def test_listed_terms_are_found_in_any_case_and_number():
    finder = WordFinder(
        "en",
        lemmatise=True,
        wordnet=None,
        listed=["ice cream", "C++", "DNA", "kubelet", "WHO", "new"],
    )
    text = "Ice creams, ice, cream, C++ or C, DNAs and kubelets who news."
    readings = [finder.readings[number] for number in finder.find(text, None).readings]
    assert [(reading.word.lemma, reading.form) for reading in readings] == [
        *[("ice cream", "Ice creams"), ("ice", "ice"), ("cream", "cream"), ("C++", "C++")],
        *[("or", "or"), ("c", "C"), ("DNA", "DNAs"), ("and", "and"), ("kubelet", "kubelets")],
        *[("who", "who"), ("news", "news")],
    ]


@pytest.mark.slow
def test_german_needs_no_wordnet(tmp_path):
    finder = WordFinder("de", lemmatise=True, wordnet=None)
    entries, _ = vocabulary(tmp_path, ["Zwei Häuser stehen.", "Ein Haus steht."], finder)
    assert [entry.word for entry in entries] == ["Haus", "stehen"]


def test_collocations(tmp_path):
    texts = [
        f"We had ice cream{'s' * (n % 2)} of kind{n}, good food, good word{n}, word{n} food."
        for n in range(9)
    ]
    finder = WordFinder("en", lemmatise=True, wordnet=None)
    collocations.write_pairs(batches(texts), finder, tmp_path / "pairs")
    assert collocations.find_collocations([tmp_path / "pairs"], 5, 0.8) == {
        "ice cream": pytest.approx(1)
    }


def test_variants_of_one_word():
    words = ["colour", "color", "e-mail", "email", "glass", "glasses", "tour", "tor", "poet", "pet"]
    assert find_variants(words, "en") == {
        **{"colour": {"color": "spelling"}, "color": {"colour": "spelling"}},
        **{"e-mail": {"email": "spelling"}, "email": {"e-mail": "spelling"}},
        **{"glass": {"glasses": "inflection"}, "glasses": {"glass": "inflection"}},
    }


@pytest.fixture(scope="module")
def news():
    return list(reader.CorpusReader().read(sources.gensim_data("lee_background.cor")))


@pytest.mark.parametrize("keep", [False, True])
def test_stored_sentences_do_not_depend_on_the_shards(tmp_path, news, keep):
    def stored(shards):
        runs = [tmp_path / f"run{n}" for n in range(shards)]
        for n, run in enumerate(runs):
            store.write_runs(news[n::shards], run)
        for n in range(shards):
            store.gather(runs, tmp_path / "out", n, shards, keep_duplicates=keep)
            yield from pq.read_table(tmp_path / "out").to_pylist()

    whole, texts = list(stored(1)), [sentence.text for sentence in news]
    assert list(stored(3)) == whole
    assert len(set(texts)) < len(texts)
    assert sorted(row["text"] for row in whole) == sorted(texts if keep else set(texts))
    assert len({row["id"] for row in whole}) == len(whole)


def test_sampling(tmp_path, news, monkeypatch):
    texts = [sentence.text for sentence in news]
    entries, _ = vocabulary(
        tmp_path, texts, WordFinder("en", lemmatise=True, wordnet=None), min_sentences=5
    )
    index.write_index(NumberedText(tmp_path), entries, tmp_path / "index")

    def sample(**changes):
        settings = {"minimum": 5, "maximum": 8, "lengths": (5, 40), "seed": 0}
        return sampling.sample([tmp_path / "index"], entries, **settings | changes)

    drawn = sample()
    rows = drawn.group_by("word").aggregate([("sentence_id", "count_distinct")]).to_pylist()
    assert {tuple(row.values()) for row in rows} == {(e.word, min(e.sentences, 8)) for e in entries}
    forms = {entry.word: entry.forms for entry in entries}
    for row in drawn.to_pylist():
        assert texts[row["sentence_id"]][row["start"] : row["end"]].lower() in forms[row["word"]]
    assert sample(seed=1) != drawn
    monkeypatch.setattr(sampling, "_BAND_ROWS", 500)
    assert sample() == drawn


def test_a_collocation_is_spelt_as_it_is_used(tmp_path):
    finder = WordFinder("en", lemmatise=True, wordnet=None)
    texts = ["On human rights.", "Of machine learning."] * 5
    collocations.write_pairs(batches(texts), finder, tmp_path / "pairs")
    found = collocations.find_collocations([tmp_path / "pairs"], 5, 0.5)
    assert list(found) == ["human rights", "machine learning"]
