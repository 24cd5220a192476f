"""Counting each word's collocates by relation in the whole corpus, and keeping the strongest."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from lexloom.contexts.marking import Marked
from lexloom.senses.grammar import relations
from lexloom.senses.grammar.tagging import NAMES, VERB
from lexloom.senses.sampling.counted_text import CountedText, Numbers
from lexloom.senses.sampling.lines import Sentences, ranks
from lexloom.senses.sampling.occurrences import Occurrences
from lexloom.senses.sampling.sample import Collocate

# A pair is a row. Its line is the one with the lowest lot: a sampled use, if any of those has it.
KEY, LEMMA, LOT, COUNT, LINE, PLACES = range(6)
FEWEST = 4
_COMMON = 300  # uses of a word
_MOST = 40  # for a word in one part of speech
_ABOVE_CHANCE = 25
_ENOUGH_SHARE = 0.3  # of the collocate's uses
_AROUND = 2  # words beside the two, when the model reads them
_FURTHEST = 1 << 16  # characters into a sentence, so that four places fit one number


def log_dice(together: Any, frequency: Any, other_frequency: Any) -> Any:
    """Rychlý 2008."""
    return 14 + np.log2(2 * together / (frequency + other_frequency))


def _unpacked(key: Any) -> tuple[Any, Any, Any, Any]:
    """The word, its part of speech, the relation and the lemma of its marker."""
    return key >> 40, key >> 36 & 15, key >> 32 & 15, key & 0xFFFFFFFF


class Pairs:
    def __init__(self) -> None:
        self._parts = [np.empty((0, PLACES + 1), np.int64)]

    def add(self, found: Occurrences, lots: Numbers) -> None:
        """`lots` are those of the part's sentences."""
        hit, other, relation, marker = found.collocations()
        part, lemmas = found.text.part, found.text.shard.lemmas[found.text.part.readings]
        key = found.hits.words[hit] << 40 | found.pos[hit] << 36 | relation << 32
        key |= np.where(marker == relations.NO_MARKER, 0, lemmas[marker])
        places = np.column_stack([found.spans[hit], part.starts[other], found.text.ends[other]])
        line = part.sentence[other]
        packed = places.astype(np.uint16).view(np.int64)
        rows = np.column_stack(
            [key, lemmas[other], lots[line], np.ones_like(key), part.ids[line], packed]
        )
        is_other = lemmas[other] != lemmas[found.hits.last[hit]]
        self._parts.append(_summed(rows[is_other & (places.max(1, initial=0) < _FURTHEST)]))
        if 2 * len(self._parts[0]) < sum(map(len, self._parts)):
            self._parts = [_summed(np.concatenate(self._parts))]

    def strongest(self, frequencies: Numbers, text: CountedText) -> list[Numbers]:
        """For each word. `frequencies` are by word and part of speech."""
        rows = _summed(np.concatenate(self._parts))
        rows = rows[rows[:, COUNT] >= FEWEST]
        word, pos, relation, _ = _unpacked(rows[:, KEY])
        own, other = frequencies[word, pos], text.frequencies[rows[:, LEMMA]]
        # A word that makes up much of a small corpus can meet no other that far above chance.
        share = np.minimum(_ABOVE_CHANCE * own / text.tokens, _ENOUGH_SHARE)
        is_marked = rows[:, COUNT] >= np.maximum(share * other, _fewest(pos, relation, own))
        rows, scores = rows[is_marked], log_dice(rows[:, COUNT], own, other)[is_marked]
        order = np.lexsort((*rows[:, [PLACES, LOT]].T, -scores, group := rows[:, KEY] >> 36))
        rows = rows[order[ranks(group[order]) < _MOST]]
        return np.split(rows, np.searchsorted(rows[:, KEY] >> 40, range(1, len(frequencies))))


def _fewest(pos: Numbers, relation: Numbers, frequency: Numbers) -> Numbers:
    """A common word meets many others by chance, and most often in the looser relations."""
    kind = relation // 2
    governs_preposition = relation == 2 * relations.PREPOSITION
    is_loose = (kind == relations.CONJUNCT) | governs_preposition & (pos != VERB)
    more = np.select([is_loose, (kind == relations.OBJECT) | (pos == VERB)], [8, 0], 3)
    return np.asarray(FEWEST + more * np.minimum(frequency, _COMMON) // _COMMON)


def as_collocates(rows: Numbers, text: CountedText, sentences: Sentences) -> Iterator[Collocate]:
    places = np.ascontiguousarray(rows[:, PLACES]).view(np.uint16).reshape(-1, 4).tolist()
    for (key, lemma, _, count, sentence, _), spans in zip(rows.tolist(), places, strict=True):
        _, pos, relation, marker = _unpacked(key)
        use, first, last = sentences.use(sentence, spans[0], spans[1]), min(spans), max(spans)
        both = Marked(use.text, first, last).near(_AROUND)
        window = Marked(both.text, *(x - first + both.start for x in spans[:2]))
        named = NAMES[pos], relations.name(relation, text.lemmas[marker]), text.lemmas[lemma]
        yield Collocate(*named, count, int(text.frequencies[lemma]), both.word, use.id, window)


def _summed(rows: Numbers) -> Numbers:
    rows = rows[np.lexsort(rows[:, [LOT, LEMMA, KEY]].T)]
    firsts = np.flatnonzero(np.diff(rows[:, [KEY, LEMMA]], axis=0, prepend=-1).any(1))
    summed = rows[firsts]
    summed[:, COUNT] = np.add.reduceat(rows[:, COUNT], firsts)
    return summed
