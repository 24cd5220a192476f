"""The forms of a corpus, and where they stand. That tells what a dictionary cannot."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from lexloom.vocabulary import headings, tokens


@dataclass
class Forms:
    meant: Counter[str] = field(default_factory=Counter)  # where a capital is the word's own
    free: Counter[str] = field(default_factory=Counter)  # where any word would have one
    elided: Counter[str] = field(default_factory=Counter)  # before an apostrophe, or after a name's
    attributive: Counter[str] = field(default_factory=Counter)  # meant, and before a capital
    opening: Counter[str] = field(default_factory=Counter)  # meant, and after punctuation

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
