"""The forms of a corpus, and where they stand. That tells what a dictionary cannot."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexloom.lexicon import function_words
from lexloom.vectors.table import Matrix, unit
from lexloom.vocabulary import headings, tokens

# Kinds of neighbour. From `_FUNCTION` on, each function word is a kind.
_LOWER, _UPPER, _PUNCTUATION, _FUNCTION = range(4)


@dataclass
class Forms:
    meant: Counter[str] = field(default_factory=Counter)  # where a capital is the word's own
    free: Counter[str] = field(default_factory=Counter)  # where any word would have one
    elided: Counter[str] = field(default_factory=Counter)  # before an apostrophe, or after a name's
    attributive: Counter[str] = field(default_factory=Counter)  # meant, and before a capital
    opening: Counter[str] = field(default_factory=Counter)  # meant, and after punctuation
    _rows: dict[str, int] = field(default_factory=dict)
    _beside: sparse.csr_array | None = None  # forms × the kinds of neighbour before, and after

    def add(self, texts: Sequence[str], language: str) -> None:
        forms, lengths, indexes, _ = split = tokens.split_all(texts, language)

        def count(is_wanted: NDArray[np.bool_]) -> dict[str, int]:
            counts = np.bincount(indexes[is_wanted], minlength=len(forms)).tolist()
            return {form: n for form, n in zip(forms, counts, strict=True) if n}

        is_meant = headings.cases(split, language) == headings.MEANT
        runs_on = np.roll(is_joined := split.joined(), -1)
        origins = np.cumsum([0, *(len(text) + 1 for text in texts)])[:-1]
        ends = np.repeat(origins, lengths) + split.ends()
        after = np.frombuffer(" ".join([*texts, ""]).encode("utf-32-le"), np.uint32)[ends]
        is_capital = np.array([form[0].isupper() for form in forms], bool)[indexes]
        self.meant.update(count(is_meant))
        self.free.update(count(~is_meant))
        self.opening.update(count(is_meant & ~is_joined))
        has_apostrophe = runs_on & np.isin(after, [ord("'"), ord("’")])
        is_name = np.array([len(x) > 2 and not x.islower() for x in forms], bool)[indexes]
        self.elided.update(count(has_apostrophe | np.roll(has_apostrophe & is_name, 1)))
        self.attributive.update(count(is_meant & runs_on & np.roll(is_capital, -1)))
        self._add_neighbours(split, language)

    def _add_neighbours(self, split: tokens.Tokens, language: str) -> None:
        listed = {x: n for n, x in enumerate(sorted(function_words.of(language)), _FUNCTION)}
        kinds = [
            listed.get(function_words.as_listed(x, language), _UPPER if x[0].isupper() else _LOWER)
            for x in split.forms
        ]
        numbers = [self._rows.setdefault(x, len(self._rows)) for x in split.forms]
        kind, rows = (np.array(x, np.int32)[split.indexes] for x in (kinds, numbers))
        is_joined, width = split.joined(), _FUNCTION + len(listed)
        before = np.where(is_joined, np.roll(kind, 1), _PUNCTUATION)
        after = width + np.roll(np.where(is_joined, kind, _PUNCTUATION), -1)
        cells = np.tile(rows, 2), np.append(before, after)
        ones = np.ones(2 * len(rows), np.float32)
        seen = sparse.csr_array((ones, cells), (len(self._rows), 2 * width))
        if self._beside is not None:
            self._beside.resize(seen.shape)
            seen += self._beside
        self._beside = seen

    def company(self, forms: Sequence[str]) -> Matrix:
        """For each form, a vector of the function words beside it, which tell its grammar."""
        assert self._beside is not None
        return unit(np.sqrt(self._beside[[self._rows[x] for x in forms]].toarray()))
