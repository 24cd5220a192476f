"""Which capitals say nothing of their word: those of a sentence's start, a title or shouting."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexloom.lexicon import casing, lemmas
from lexloom.vocabulary.tokens import Tokens

# A token's case is meant, or capitalised as any word would be in its place, or shouted.
CASES = MEANT, CAPITALISED, SHOUTED = range(3)
_SHAPES = _OTHER, _SMALL, _LOWER, _TITLE, _LETTER, _UPPER, _UPPER_WORD = range(7)
_SMALL_IN_TITLES = "a an the and or as at by for from in of on to with"


def cases(tokens: Tokens, language: str) -> NDArray[np.int64]:
    """One of `CASES` for each token."""
    shapes = _shapes(tokens.forms, language)[tokens.indexes]
    sentence = np.repeat(np.arange(len(tokens.lengths)), tokens.lengths)
    counts = np.bincount(sentence * len(_SHAPES) + shapes, None, len(tokens.lengths) * len(_SHAPES))
    _, small, lower, title, _, upper, upper_words = counts.reshape(-1, len(_SHAPES)).T
    # Both leave room for a few units or names: "5 mg", "McDONALD".
    in_capitals = upper + upper_words > 2 * (small + lower + title)
    is_free = (title > 3 * lower)[sentence]
    is_free[tokens.firsts()] = True
    # Elsewhere, shouting takes two ordinary words side by side: "see OLD MEN below".
    is_upper = shapes >= _LETTER
    is_word = shapes[is_upper] == _UPPER_WORD
    run = np.cumsum(~(np.roll(is_upper, 1) & tokens.joined())[is_upper])
    in_run = is_word & (np.bincount(run, is_word)[run] > 1)
    found = np.where(is_free & (shapes == _TITLE), CAPITALISED, MEANT)
    found[is_upper] = np.where(in_run | in_capitals[sentence[is_upper]], SHOUTED, MEANT)
    return found


def _shapes(forms: list[str], language: str) -> NDArray[np.int8]:
    written, shapes = pa.array(forms, pa.string()), np.full(len(forms), _OTHER, np.int8)
    shapes[pc.utf8_is_lower(pc.utf8_slice_codeunits(written, 1))] = _TITLE  # "Built-in"
    shapes[pc.utf8_is_title(written)] = _TITLE
    shapes[pc.utf8_is_lower(written)] = _LOWER
    shapes[pc.is_in(written, pa.array(_SMALL_IN_TITLES.split()))] = _SMALL
    for n in np.flatnonzero(pc.utf8_is_upper(written)):
        is_word = lemmas.is_word(casing.lower(forms[n], language), language)
        shapes[n] = _LETTER if len(forms[n]) == 1 else _UPPER_WORD if is_word else _UPPER
    return shapes
