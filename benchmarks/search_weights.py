"""Fit resources/search/weights.json, on queries that are made of three corpora's own text.

A sentence, or a few of its words, is a query. The passages that a sentence encoder finds closest
to it are its relevant documents. No query that a person judged is used.
"""

import argparse
import json
import random
import string
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from pathlib import Path

import numpy as np

from lexloom import Encoder
from lexloom.corpus import sources
from lexloom.corpus.reader import CorpusReader
from lexloom.encoder import hub
from lexloom.files.tree import ROOT
from lexloom.lexicon import wordnet_import, wordnet_source
from lexloom.lexicon.function_words import ENGLISH
from lexloom.search.analysis import analyser
from lexloom.search.candidates.dictionary import Dictionary
from lexloom.search.candidates.encoding import WordEncoder
from lexloom.search.candidates.gathering import gather
from lexloom.search.index import Index
from lexloom.search.settings import MODEL
from lexloom.search.steps import WEIGHTS
from lexloom.search.weighing import model, training
from lexloom.vectors.table import Matrix, unit

CORPORA = ("domains/biomedical", "domains/government", "wikipedia/AC")
PASSAGES, ASKED, SENTENCES = 2500, 800, 4
SLIPS = 0.2  # the share of short queries that are mistyped
# Where the fit starts, and is held: each kind of evidence counts, and a slip is to be mended.
START = {"burstiness": 0.5, "function_word": -1, "equal": 1.5, "chance": 1}
START |= {"related": -0.3, "encoder": 1, "topic": 1}
TRUST = 20  # more ranks as well, but leaves plain synonyms too weak for the plain lists


def passages(corpus: Path) -> Iterator[list[str]]:
    for file in sources.find_files([str(corpus)]):
        for _, sentences in groupby(CorpusReader().read(file), lambda x: x.document):
            texts = (x.text for x in sentences if x.text.isascii() and len(x.text) < 350)
            usable = [x for x in texts if 5 < x.count(" ") < 45][:120]
            starts = range(0, len(usable) - SENTENCES + 1, SENTENCES)
            yield from (usable[first : first + SENTENCES] for first in starts)


def keywords(sentence: str, lots: random.Random) -> str:
    """A few content words that stand together, as people type them."""
    groups = groupby(analyser("en").words_of(sentence), lambda word: word in ENGLISH)
    words = max((list(x) for is_empty, x in groups if not is_empty), key=len, default=[])[-4:]
    return " ".join(words[lots.randrange(len(words) or 1) :])


def mistyped(query: str, lots: random.Random) -> str:
    if len(query) < 5 or query.count(" ") > 3 or lots.random() > SLIPS:
        return query
    at = lots.randrange(1, len(query) - 1)
    slips = "", lots.choice(string.ascii_lowercase), query[at] * 2, f"{query[at]} "
    return query[:at] + lots.choice(slips) + query[at + 1 :]


def collection(corpus: Path, teacher: Encoder) -> tuple[Index, training.Judged]:
    def embed(texts: list[str]) -> Matrix:
        return unit(teacher.embed([(x, 0, len(x)) for x in texts], [6])[0])

    lots, found = random.Random(0), list(islice(passages(corpus), 8000))
    found = lots.sample(found, min(len(found), ASKED + PASSAGES))
    documents, queries = [" ".join(x) for x in found[ASKED:]], [x[0] for x in found[:ASKED]]
    queries += filter(None, (keywords(x[1], lots) for x in found[:ASKED]))
    judged = []
    for query, cosines in zip(queries, embed(queries) @ embed(documents).T, strict=True):
        if (closest := cosines.max()) >= 0.35:
            grades = {int(n): np.exp(20 * (cosines[n] - closest)) for n in np.argsort(-cosines)[:5]}
            judged.append((mistyped(query, lots), grades))
    return Index.of(("", text) for text in documents), judged


def fits(data: Path, trusts: Sequence[float]) -> list[model.Coefficients]:
    """The coefficients for each strength of the pull towards `START`."""
    with tempfile.TemporaryDirectory() as folder:
        database = wordnet_source.locate(None, wordnet_source.DOWNLOAD_TO)
        wordnet_import.write_tables(database, Path(folder))
        dictionary = Dictionary(Path(folder))
    teacher, encoder = Encoder(MODEL), WordEncoder(hub.fetch(MODEL), "auto", "auto")
    sets = []
    for corpus in CORPORA:
        index, judged = collection(data / corpus, teacher)
        candidates = gather(index, Counter(x for x, _ in judged), dictionary, encoder, [], [], {})
        start = dict.fromkeys(model.features(candidates), 0.0) | START
        sets.append(training.make_lists(index, candidates, judged, start))
        print(f"{corpus}: {len(index.ids):,} passages, {len(judged):,} queries", flush=True)
    return [training.fit(sets, start, trust) for trust in trusts]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--out", type=Path, default=ROOT / WEIGHTS)
    options = parser.parse_args()
    options.out.write_text(json.dumps(fits(options.data, [TRUST])[0], indent=2) + "\n")


if __name__ == "__main__":
    main()
