"""Finding terms and idioms in every inflection, many at once, by walking a trie of their words."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexloom.lexicon.parts_of_speech import TERM, Word
from lexloom.senses.grammar.patterns import DETERMINERS, PARTICLES
from lexloom.senses.grammar.tagging import CLOSED, NOUN, OTHER, VERB, Tagged
from lexloom.senses.sampling.counted_text import Hits, Shard
from lexloom.vocabulary import tokens
from lexloom.vocabulary.numbered import Part

_Slot = tuple[str, bool, int]  # a word, whether it may be inflected, and the characters before it
_GAPS = 4
_OBJECTS = ("it", "them", "him", "her", "me", "us", "you")


class PhraseFinder:
    def __init__(self, shard: Shard, phrases: Sequence[Word]) -> None:
        counted = set(shard.lower["lemma"].filter(pc.equal(shard.table["pos"], TERM)).to_pylist())
        patterns = [(n, x) for n, phrase in enumerate(phrases) for x in _patterns(phrase, counted)]
        words = {
            word: n for n, word in enumerate(sorted({x[0] for _, y in patterns for x in y}), 1)
        }
        self._sizes, self._width = shard.sizes, 2 * (len(words) + 1) * _GAPS
        listed = pa.array(list(words), pa.string())
        self._codes = [
            2 * (pc.index_in(shard.lower[x], listed).fill_null(-1).to_numpy() + 1) + (x == "lemma")
            for x in ("form", "lemma")
        ]
        nodes, ends = dict[int, int](), list[tuple[int, int]]()
        for number, pattern in patterns:
            node = 0
            for word, is_inflected, gap in pattern:
                key = node * self._width + (2 * words[word] + is_inflected) * _GAPS + gap
                node = nodes.setdefault(key, len(nodes) + 1)
            ends.append((node, number))
        self._keys, self._nodes = np.array([*sorted(nodes.items()), (1 << 62, 0)]).T
        self._phrases = np.full(len(nodes) + 1, -1)
        for node, number in reversed(ends):
            self._phrases[node] = number

    def find(self, part: Part) -> Hits:
        ends = part.starts + self._sizes[part.readings]
        gaps = (part.starts - np.roll(ends, 1)).clip(0, _GAPS - 1)
        goes_on = np.append(np.diff(part.sentence) == 0, False)
        first = last = np.arange(len(gaps))
        node, found = np.zeros(len(gaps), np.int64), [np.empty((0, 3), np.int64)]
        while len(node):
            start = node * self._width + gaps[last] * (node > 0)
            keys = np.concatenate([start + x[part.readings[last]] * _GAPS for x in self._codes])
            places = np.searchsorted(self._keys, keys)
            fits = np.flatnonzero(self._keys[places] == keys)
            node, first, last = (
                self._nodes[places[fits]],
                *(x[fits % len(x)] for x in (first, last)),
            )
            found.append(np.column_stack([self._phrases[node], first, last]))
            node, first, last = (x[goes_on[last]] for x in (node, first, last + 1))
        rows = np.concatenate(found)
        return Hits(*np.unique(rows[rows[:, 0] >= 0], axis=0).T)


def _patterns(phrase: Word, counted: set[str]) -> Iterator[list[_Slot]]:
    """A shorter term that the run has counted as one word is one slot."""
    parts, slots, first = tokens.split(phrase.lemma.lower()), list[_Slot](), 1
    while first < len(parts) - 1:
        lasts = range(len(parts) - (2 if slots else 4), first, -2)
        last = next((x for x in lasts if "".join(parts[first : x + 1]) in counted), first)
        gap = min(len(parts[first - 1]), _GAPS - 1) if slots else 0
        slots.append(("".join(parts[first : last + 1]), False, gap))
        first = last + 2
    has_of = any(word == "of" for word, *_ in slots)
    heads = {"verb": [0], "noun": [0 if has_of else len(slots) - 1], TERM: [0, len(slots) - 1]}
    for head in (-1, *heads.get(phrase.pos, ())):
        yield (inflected := [(word, n == head, gap) for n, (word, _, gap) in enumerate(slots)])
        if phrase.pos == "verb" and len(slots) == 2 and slots[1][0] in PARTICLES.split():
            yield from ([inflected[0], (x, False, 1), inflected[1]] for x in _OBJECTS)


def as_meant(text: Tagged, hits: Hits, phrases: Sequence[Word]) -> Hits:
    """Without the words that only chance to meet: "a light up there", "taken in 1990"."""
    is_verb, is_noun = (
        np.array([x.pos == y for x in phrases], bool)[hits.words] for y in ("verb", "noun")
    )
    opens_noun = (text.pos != CLOSED) | text.is_among(DETERMINERS) | text.is_number
    has_object = np.roll(opens_noun & text.is_joined, -1)
    is_preposition = (text.pos == CLOSED) & ~text.is_among(PARTICLES) & has_object
    fits = ~is_verb | (text.pos[hits.first] == VERB) & ~is_preposition[hits.last]
    fits &= ~is_noun | (text.pos[hits.last] == NOUN)
    fits |= text.pos[hits.first] == OTHER  # the text has no parts of speech to tell by
    return Hits(*(column[fits] for column in hits))
