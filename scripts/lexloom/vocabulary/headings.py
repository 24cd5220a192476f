"""Which capitals say nothing of their word: those of a sentence's start, a title or shouting."""

from enum import IntEnum
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from lexloom.lexicon import casing, lemmas
from lexloom.vocabulary.tokens import Tokens

_SMALL_IN_TITLES = "a an the and or as at by for from in of on to with"
_LOWER, _TITLE, _LETTER, _UPPER, _UPPER_WORD, _NEUTRAL = range(6)


class Case(IntEnum):
    MEANT = 0
    CAPITALISED = 1  # as any word would be, in this place
    SHOUTED = 2


def cases(tokens: Tokens, language: str) -> NDArray[np.int64]:
    """The `Case` of each token."""
    shapes = np.array([_shape(form, language) for form in tokens.forms], np.int8)[tokens.indexes]
    sentence = np.repeat(np.arange(len(tokens.lengths)), tokens.lengths)
    counts = np.bincount(sentence * 6 + shapes, minlength=len(tokens.lengths) * 6).reshape(-1, 6)
    # Both leave room for a few units or names: "5 mg", "McDONALD".
    in_capitals = counts[:, _UPPER] + counts[:, _UPPER_WORD] > 2 * counts[:, : _TITLE + 1].sum(1)
    is_free = (counts[:, _TITLE] > 3 * counts[:, _LOWER])[sentence]
    is_free[tokens.firsts()] = True
    # Elsewhere, it takes two ordinary words side by side: "see OLD MEN below".
    is_upper, is_word = (shapes >= _LETTER) & (shapes != _NEUTRAL), shapes == _UPPER_WORD
    run = np.cumsum(~(is_upper & np.roll(is_upper, 1) & tokens.joined()))
    in_run = is_word & (np.bincount(run, is_word)[run] > 1)
    is_shouted = in_run | (is_upper & in_capitals[sentence])
    return np.select([is_shouted, is_free & (shapes == _TITLE)], [Case.SHOUTED, Case.CAPITALISED])


@lru_cache(262_144)
def _shape(form: str, language: str) -> int:
    if form.islower():
        return _NEUTRAL if form in _SMALL_IN_TITLES.split() else _LOWER
    if form.isupper() and len(form) == 1:
        return _LETTER
    if form.isupper():
        return _UPPER_WORD if lemmas.is_word(casing.lower(form, language), language) else _UPPER
    return _TITLE if form[1:].islower() or form.istitle() else _NEUTRAL
