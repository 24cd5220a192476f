"""A part of speech for each token: the corpus's own, or in English the likeliest in its place."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexloom.lexicon import english
from lexloom.lexicon.parts_of_speech import CONTENT, FUNCTION, NAME, SYMBOL, TERM, UNKNOWN, Word
from lexloom.senses.sampling.counted_text import Mask, Numbers, Shard
from lexloom.vocabulary import homographs
from lexloom.vocabulary.numbered import Part
from lexloom.vocabulary.tokens import Tokens

NAMES = (*CONTENT, UNKNOWN)
NOUN, VERB, ADJECTIVE, ADVERB, OTHER, CLOSED = range(6)
_CODES = {**{x: n for n, x in enumerate(CONTENT)}, NAME: NOUN, TERM: NOUN}
_CODES |= dict.fromkeys((FUNCTION, SYMBOL), CLOSED)
_BITS = 1 << np.arange(len(CONTENT))
_PARTICIPLE = 4  # a verb has about this many uses for each one of a participle
_PRIOR_WEIGHT = 0.5  # the weights of homographs know the commonest forms already


class Tagged(NamedTuple):
    """Beside its shard and part, each field has a value for each token."""

    shard: Shard
    part: Part
    pos: Numbers
    possible: Numbers  # a bit for each part of speech that its form can have
    is_joined: Mask  # only a space parts it from the token before
    is_name: Mask
    is_own_word: Mask  # and no form of its lemma here: "banking" as a noun

    @property
    def ends(self) -> Numbers:
        return np.asarray(self.part.starts + self.shard.sizes[self.part.readings])

    @property
    def is_gerund(self) -> Mask:
        return self._is_inflected("ing$")

    @property
    def is_past(self) -> Mask:
        return self._is_inflected("[^gs]$|[^i].g$")

    @property
    def is_number(self) -> Mask:
        return self._by_token(pc.utf8_is_digit(self.shard.lower["form"]))

    def is_among(self, words: str) -> Mask:
        return self._by_token(pc.is_in(self.shard.lower["form"], pa.array(words.split())))

    def _is_inflected(self, ending: str) -> Mask:
        has_ending = pc.match_substring_regex(self.shard.lower["form"], ending)
        return self._by_token(pc.and_(pc.not_equal(*self.shard.lower.values()), has_ending))

    def _by_token(self, by_reading: pa.Array) -> Mask:
        return np.asarray(np.array(by_reading)[self.part.readings])


class Tagger:
    def __init__(self, shard: Shard, counts: Mapping[Word, float] | None) -> None:
        """With `counts` of English words by part of speech, which may be none, it tags anew."""
        self._shard, table = shard, shard.table
        given = table["pos"].combine_chunks().dictionary_encode()
        codes = np.array([_CODES.get(x, OTHER) for x in given.dictionary.to_pylist()], np.int64)
        self._pos = codes[given.indices.to_numpy()]
        self._is_name = np.array(pc.equal(table["pos"], NAME))
        weights = 1.0 * (self._pos[:, None] == np.arange(len(CONTENT)))
        self._roles, self._is_own_word = np.zeros(weights.shape, int), np.zeros(weights.shape, bool)
        self._forms, self._is_capitalised = table["form"].to_pylist(), np.zeros(len(table), bool)
        if counts is not None:
            is_capitalised = np.array(pc.not_equal(table["form"], shard.lower["form"]))
            self._is_capitalised = is_capitalised & ~np.array(table["doubtful"])
            is_term = np.array(pc.equal(table["pos"], TERM))
            lemmas = table["lemma"].to_pylist()
            for n in np.flatnonzero((self._pos != CLOSED) & ~self._is_name & ~is_term).tolist():
                form = self._forms[n].lower()
                self._roles[n] = [homographs.role(form, lemmas[n], kind) for kind in english.KINDS]
                weights[n], self._is_own_word[n] = _weights(form, lemmas[n], counts)
            for n in np.flatnonzero(self._is_name & (self._pos != CLOSED)).tolist():
                if uses := counts.get(Word(lemmas[n], "adjective")):  # as "Ukrainian" is
                    weights[n] = counts.get(Word(lemmas[n], "noun"), 0.1), 0, uses, 0
                    self._roles[n] = [homographs.role("", "", kind) for kind in english.KINDS]
        self._priors = np.log(weights, where=weights > 0, out=np.full(weights.shape, -np.inf))
        self._pos = np.where(weights.any(1), weights.argmax(1), self._pos)
        self._possible = np.isfinite(self._priors) @ _BITS

    def tag(self, part: Part) -> Tagged:
        pos, possible = self._pos[part.readings], self._possible[part.readings]
        tokens = Tokens(self._forms, part.lengths, part.readings, part.starts.astype(np.int64))
        if len(places := np.flatnonzero(possible & (possible - 1))):
            readings, scores = part.readings[places], homographs.scores(tokens, places)
            fit = np.take_along_axis(scores, self._roles[readings], 1) / homographs.SCALE
            pos[places] = (fit + _PRIOR_WEIGHT * self._priors[readings]).argmax(1)
        is_inner = np.diff(part.sentence, prepend=-1) == 0
        is_name = self._is_name[part.readings] | self._is_capitalised[part.readings] & is_inner
        pos[is_name & np.isin(pos, (VERB, ADVERB))] = NOUN
        is_own_word = self._is_own_word[part.readings, pos.clip(0, ADVERB)]
        possible &= ~(self._is_own_word @ _BITS)[part.readings]
        return Tagged(self._shard, part, pos, possible, tokens.joined(), is_name, is_own_word)


def _weights(form: str, lemma: str, counts: Mapping[Word, float]) -> tuple[list[float], list[bool]]:
    """For each part of speech: how likely the form is to have it, and then to be another word."""
    known = english.readings(form)
    fits = [lemma in known.get(kind, ()) for kind in english.KINDS]
    is_open = form == lemma or not any(fits)
    uses = [
        counts.get(Word(lemma, pos), 0) * (x or is_open)
        for pos, x in zip(CONTENT, fits, strict=True)
    ]
    if not any(uses):
        is_adverb = lemma.endswith("ly")
        uses = [*map(float, fits)] if any(fits) else [not is_adverb, 0, 0.3, is_adverb]
    is_participle = fits[VERB] and form.endswith(("ing", "ed", "en")) and form != lemma
    own = [
        counts.get(Word(form, pos), 0) * _PARTICIPLE * (is_participle and not x)
        for pos, x in zip(CONTENT, uses, strict=True)
    ]
    return [x + y for x, y in zip(uses, own, strict=True)], [*map(bool, own)]
