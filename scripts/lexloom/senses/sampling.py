"""Drawing each word's uses from the corpus.

Every sentence has one lot, and a word takes those of its sentences whose lots are lowest. So its
sample is fair, is the same whatever other words are asked for, and yet overlaps with theirs,
which spares much of the encoding.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse

from lexloom.contexts.table import SENTENCE_SCHEMA
from lexloom.corpus import store
from lexloom.files.hashes import scramble
from lexloom.senses import collocates
from lexloom.senses.counted_text import NO_LEMMA, CountedText, Hits, Numbers, Shard
from lexloom.senses.sample import OCCURRENCE_SCHEMA, Collocate, Sample, Word
from lexloom.vocabulary.numbered import Part
from lexloom.vocabulary.table import Entry

_BACKGROUND_USES = 20
_FEWEST_BACKGROUND_USES = 2


class Drawing(NamedTuple):
    uses: int
    lengths: Sequence[int]  # sentences outside these are a last resort
    seed: int

    def lots(self, part: Part) -> Numbers:
        awkward = (part.lengths < self.lengths[0]) | (part.lengths > self.lengths[1])
        lots = scramble(part.ids, f"senses {self.seed}") >> np.uint64(2)
        return lots.astype(np.int64) + (awkward.astype(np.int64) << 62)


class _Drawn(NamedTuple):
    words: Numbers
    lots: Numbers
    sentences: Numbers
    starts: Numbers
    ends: Numbers
    around: Numbers

    def only(self, rows: Numbers | NDArray[np.bool_]) -> "_Drawn":
        return _Drawn(*(column[rows] for column in self))


def _lowest(words: Numbers, lots: Numbers, count: int) -> Numbers:
    """The rows of each word's lowest lots, by word. A sentence counts once."""
    order = np.lexsort((lots, words))
    is_new = np.diff([words[order], lots[order]], prepend=-1).any(0)
    order = order[is_new]
    place = np.arange(len(order)) - np.searchsorted(words[order], words[order])
    kept: Numbers = order[place < count]
    return kept


def _add(
    drawn: _Drawn | None, shard: Shard, part: Part, hits: Hits, lots: Numbers, count: int
) -> _Drawn:
    lots = lots[part.sentence[hits.first]]
    rows = _lowest(hits.words, lots, count)
    hits = Hits(*(column[rows] for column in hits))
    ends = part.starts[hits.last] + shard.sizes[part.readings[hits.last]]
    places = (part.ids[part.sentence[hits.first]], part.starts[hits.first].astype(int), ends)
    new = _Drawn(hits.words, lots[rows], *places, shard.around(part, hits))
    both = _Drawn(*map(np.concatenate, zip(drawn, new, strict=True))) if drawn else new
    return both.only(_lowest(both.words, both.lots, count))


def draw(
    text: CountedText,
    sentences: Sequence[Path],
    described: Sequence[Entry],
    drawing: Drawing,
    others: Sequence[Entry] = (),
    background: int = 0,
) -> Sample:
    """`others` are taken where they occur in the drawn sentences, or in `background` more."""
    drawn, frequencies = None, np.zeros(len(described), np.int64)
    pairs = sparse.csr_array((len(described), len(text.lemmas)), dtype=np.int64)
    lowest = np.empty(0, np.int64)
    for shard, part, hits in text.find(described):
        lots, around = drawing.lots(part), shard.around(part, hits)
        drawn = _add(drawn, shard, part, hits, lots, drawing.uses)
        frequencies += np.bincount(hits.words, minlength=len(described))
        rows, places = np.nonzero(around != NO_LEMMA)
        cells = (hits.words[rows], around[rows, places])
        pairs += sparse.csr_array((np.ones(len(rows), np.int64), cells), pairs.shape)
        lowest = np.sort(np.concatenate([lowest, lots]))[:background]
    assert drawn is not None
    counts = np.bincount(drawn.words, minlength=len(described)).tolist()
    words = [
        Word(
            x.word,
            x.pos,
            frequency,
            x.forms,
            True,
            _collocates(text, pairs[[n]], x, frequency),
            uses,
        )
        for n, (x, frequency, uses) in enumerate(
            zip(described, frequencies.tolist(), counts, strict=True)
        )
    ]
    if others:
        met = _in_passing(text, others, drawing, np.union1d(drawn.lots, lowest))
        counts = np.bincount(met.words, minlength=len(others)).tolist()
        words += [
            Word(x.word, x.pos, x.frequency, [], False, [], n)
            for x, n in zip(others, counts, strict=True)
        ]
        drawn = _Drawn(*map(np.concatenate, zip(drawn, met, strict=True)))
    return _sample([word for word in words if word.uses], drawn, text.lemmas, sentences)


def _in_passing(
    text: CountedText, others: Sequence[Entry], drawing: Drawing, taken: Numbers
) -> _Drawn:
    met = None
    for shard, part, hits in text.find(others):
        lots = drawing.lots(part)
        is_taken = np.isin(lots, taken)[part.sentence[hits.first]]
        met = _add(met, shard, part, Hits(*(x[is_taken] for x in hits)), lots, _BACKGROUND_USES)
    assert met is not None
    met = met.only(np.bincount(met.words)[met.words] >= _FEWEST_BACKGROUND_USES)
    return met._replace(around=np.full_like(met.around, NO_LEMMA))


def _collocates(
    text: CountedText, row: sparse.csr_array, entry: Entry, frequency: int
) -> list[Collocate]:
    frequencies = text.frequencies[row.indices]
    best = collocates.candidates(row.data, frequencies, frequency, text.tokens)
    found = zip(
        text.lemmas.take(row.indices[best]).to_pylist(),
        row.data[best].tolist(),
        frequencies[best].tolist(),
        strict=True,
    )
    return [Collocate(*x) for x in found if x[0] != (entry.lemma or entry.word)]


def _sample(words: list[Word], drawn: _Drawn, lemmas: pa.Array, folders: Sequence[Path]) -> Sample:
    wanted = np.unique(drawn.sentences)
    batches = store.batches(folders, SENTENCE_SCHEMA.names, 16_384)
    found = (x.filter(np.isin(x["id"].to_numpy(), wanted, assume_unique=True)) for x in batches)
    sentences = pa.Table.from_batches(found, SENTENCE_SCHEMA).combine_chunks()
    texts = dict(zip(*(sentences[name].to_pylist() for name in ("id", "text")), strict=True))
    places = [column.tolist() for column in (drawn.sentences, drawn.starts, drawn.ends)]
    names = [f"{number:016x}-{start}-{end}" for number, start, end in zip(*places, strict=True)]
    forms = [texts[number][start:end] for number, start, end in zip(*places, strict=True)]
    is_lemma = drawn.around != NO_LEMMA
    offsets = np.concatenate([[0], np.cumsum(is_lemma.sum(1))]).astype(np.int32)
    around = pa.ListArray.from_arrays(offsets, lemmas.take(drawn.around[is_lemma]))
    return Sample(
        words, pa.table([*places, names, forms, around], schema=OCCURRENCE_SCHEMA), sentences
    )
