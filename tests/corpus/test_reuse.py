"""What the corpus's stages take over from earlier jobs, and samples that stay put."""

import json
import random
import shutil
import zipfile

import pyarrow.parquet as pq
import pytest

from lexloom.contexts.table import OCCURRENCES
from lexloom.corpus import reader, sources, store
from lexloom.corpus.tagging import Tagger
from lexloom.files.hashes import text_id
from lexloom.files.memo import FileMemo
from lexloom.vocabulary.finder import WordFinder
from lexloom.vocabulary.numbered import NumberedText
from word_stages import WordStages


@pytest.fixture(scope="module")
def texts():
    found = reader.CorpusReader().read(sources.gensim_data("lee_background.cor"))
    return list(dict.fromkeys(sentence.text for sentence in found))


def stages(folder, texts, **finding):
    folder.mkdir()
    return WordStages(folder, texts, lemmas=False, **finding)


def meta(folder):
    return json.loads((folder / "meta.json").read_text())


def test_files_read_before_give_the_same_rows_and_account(tmp_path, monkeypatch):
    (corpus := tmp_path / "corpus").mkdir()
    (corpus / "b.txt").write_text("The harbour was closed. Boats waited outside.\n")
    (corpus / "c.jsonl").write_text('{"id": "a1", "text": "A storm came."}\n{"text": "It left."}')
    (corpus / "empty.txt").write_text("")
    shutil.copy(corpus / "b.txt", corpus / "copy.txt")
    with zipfile.ZipFile(corpus / "d.zip", "w") as archive:
        archive.writestr("inner.txt", "Gulls followed the ferry.")
        archive.writestr("picture.png", b"\x89PNG\0")
    made, given = stages(tmp_path / "s", []), {"corpus": [str(corpus)], "memo": FileMemo(tmp_path)}
    earlier = made.run("read", **given)
    (corpus / "d.zip").rename(corpus / "a.zip")
    (corpus / "b.txt").rename(corpus / "b.csv")  # another ending may be another format
    (corpus / "b.csv").write_text("text,year\nThe pier fell.,1901\n")
    fresh, opened, read = made.run("read", **given), [], reader.CorpusReader.read
    monkeypatch.setattr(reader.CorpusReader, "read", lambda x, f: opened.append(f) or read(x, f))
    again = made.run("read", **given, reusable=[earlier])
    assert opened == [corpus / "b.csv"]
    rows = [pq.read_table(x / store.FILE).sort_by("id").to_pylist() for x in (fresh, again)]
    assert rows[0] == rows[1] and len(rows[0]) == 6
    assert meta(again) == meta(fresh) | {"reused": 4}
    assert f"{corpus}/a.zip/picture.png" in meta(again)["skipped"]


def words_of(counts):
    text = NumberedText(counts)
    (part,) = text.parts()
    return part.ids.tolist(), part.starts.tolist(), [text.readings[n] for n in part.readings]


@pytest.mark.slow
def test_counts_from_earlier_shards_equal_fresh_ones(tmp_path, texts):
    def count(name, sentences, reusable=(), **finding):
        made = stages(tmp_path / name, sentences, **finding)
        return made.run("count", sentences=made.sentences, finding=made.finding, reusable=reusable)

    (listed := tmp_path / "list.txt").write_text("prime minister")
    other = count("other", texts, word_list=str(listed))
    reusable = [other, count("a", texts[:500]), count("b", texts[400:900])]
    fresh, again = count("fresh", texts[100:1000]), count("again", texts[100:1000], reusable)
    assert meta(again) == meta(fresh) | {"reused": 900}  # the last hundred from `other`
    assert words_of(again) == words_of(fresh)
    assert set(NumberedText(again).readings) == set(words_of(fresh)[2])
    assert words_of(count("all known", texts[:50], reusable)) == words_of(count("few", texts[:50]))


@pytest.mark.slow
def test_only_new_sentences_are_tagged(tmp_path, texts, monkeypatch):
    pytest.importorskip("spacy").blank("en").to_disk(pipeline := tmp_path / "pipeline")
    old, new = stages(tmp_path / "old", texts[:50]), stages(tmp_path / "new", texts[10:60])
    earlier, fresh = (
        x.run("tag", sentences=x.sentences, pipeline=str(pipeline)) for x in (old, new)
    )
    asked, tag = [], Tagger.tag
    monkeypatch.setattr(Tagger, "tag", lambda x, batch: asked.extend(batch) or tag(x, batch))
    again = new.run("tag", sentences=new.sentences, pipeline=str(pipeline), reusable=[earlier])
    assert sorted(asked) == sorted(texts[50:60])
    assert pq.read_table(again / store.FILE) == pq.read_table(fresh / store.FILE)


def sampled(folder, texts, **settings):
    made = stages(folder, texts)
    counts, words = made.choose()
    index = made.run("index", counts=counts, vocabulary=words)
    inputs = {"sentences": [made.sentences], "vocabulary": words, "index": [index]}
    table = pq.read_table(made.run("contexts", **inputs, minimum=5, **settings) / OCCURRENCES)
    return set(zip(table["word"].to_pylist(), table["sentence_id"].to_pylist(), strict=True))


@pytest.mark.slow
def test_a_context_gives_way_only_to_new_text(tmp_path, texts):
    before = sampled(tmp_path / "old", texts[: len(texts) * 19 // 20])
    after = sampled(tmp_path / "new", texts)
    added, words = set(map(text_id, texts[len(texts) * 19 // 20 :])), {word for word, _ in before}
    assert {sentence for word, sentence in after - before if word in words} <= added
    assert 0 < len(before - after) < 0.05 * len(before)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_terms_are_found_alike_in_one_text_and_in_many(seed):
    lots = random.Random(seed)
    bits = ["new ", "New ", "york ", "York", "city ", "é ", ", ", "C++ ", ".NET ", "e-mail", " "]
    texts = ["".join(lots.choices(bits, k=lots.randrange(9))) for _ in range(3000)]
    listed = ["new york", "new york city", "C++", ".NET", "é city"]
    finder = WordFinder("en", lemmatise=False, wordnet=None, listed=listed)
    each = [finder.find(text, None) for text in texts]
    lengths, readings, starts = finder.find_all(texts, [None] * len(texts))
    assert lengths.tolist() == [len(x.starts) for x in each]
    assert starts.tolist() == [start for x in each for start in x.starts]
    assert readings.tolist() == [number for x in each for number in x.readings]
    assert {finder.readings[n].word.lemma for n in readings} >= set(listed)
