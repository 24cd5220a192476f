"""A benchmark's uses as a sample. Its sentences are all the corpus that there is."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

import numpy as np
import pyarrow as pa

from lexloom.contexts.table import SENTENCE_SCHEMA
from lexloom.files.hashes import text_id
from lexloom.lexicon.parts_of_speech import FUNCTION, NAME, SYMBOL
from lexloom.senses import collocates
from lexloom.senses.benchmarks import BenchmarkUse, lemma
from lexloom.senses.sample import OCCURRENCE_SCHEMA, Collocate, Sample, Word
from lexloom.vocabulary.finder import WordFinder

GOLD = "gold.json"


def as_sample(uses: Sequence[BenchmarkUse], finder: WordFinder) -> Sample:
    frequencies, rows, words = Counter[str | None](), [], []
    for use in uses:
        numbers, starts = finder.find(use.text, None)
        found = [finder.readings[number].word for number in numbers]
        lemmas = [None if x.pos in (FUNCTION, NAME, SYMBOL) else x.lemma for x in found]
        frequencies.update(lemmas)
        first, last = np.searchsorted(starts, [use.start, use.end])
        near = lemmas[:first][-collocates.WINDOW :] + lemmas[last:][: collocates.WINDOW]
        places = {"sentence_id": text_id(use.text), "start": use.start, "end": use.end}
        form, around = (
            use.text[use.start : use.end],
            [x for x in near if x and x != lemma(use.word)],
        )
        rows.append(places | {"name": use.id, "form": form, "around": around})
    for word, pairs in groupby(zip(uses, rows, strict=True), lambda pair: pair[0].word):
        own, found_rows = zip(*pairs, strict=True)
        beside = Counter(x for row in found_rows for x in row["around"])
        counted = [Collocate(x, count, frequencies[x]) for x, count in beside.items()]
        counts, totals = (np.array([x[n] for x in counted], np.int64) for n in (1, 2))
        best = [
            counted[n] for n in collocates.candidates(counts, totals, len(own), frequencies.total())
        ]
        words.append(Word(word, own[0].pos, len(own), [lemma(word).lower()], True, best, len(own)))
    sentences = {text_id(use.text): (use.text, use.id) for use in uses}
    table = pa.table(
        [list(sentences), *zip(*sentences.values(), strict=True)], schema=SENTENCE_SCHEMA
    )
    return Sample(words, pa.Table.from_pylist(rows, OCCURRENCE_SCHEMA), table.sort_by("id"))
