"""Words whose movement is probably no change in meaning: names, and errors of OCR."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from lexloom.change.contextual.uses import Use
from lexloom.change.ranking.candidates import Candidate, bare
from lexloom.lexicon.lemmas import CAPITALISED_NOUNS

# What OCR prints, and what stood on the page. The long s is read as f.
_MISREADINGS = "f:s rn:m m:rn c:e e:c l:i i:l 1:l 1:i 0:o b:h h:b u:n n:u li:h ii:u cl:d vv:w"
_LOPSIDED = 3
_MOST_NAMES = 0.4
_INSIDE_SENTENCE = re.compile(r"[\w,;]\s*$")


def capitals(uses: Sequence[Use], language: str) -> NDArray[np.float64]:
    """For each use, 1 if it has a capital and 0 if not. NaN where that tells nothing of a name.

    That is at a sentence's start, in German, and where most words have one, as it may be German.
    """
    is_inside = [_INSIDE_SENTENCE.search(x.text[max(x.start - 3, 0) : x.start]) for x in uses]
    found = np.where(list(map(bool, is_inside)), [x.text[x.start].isupper() for x in uses], np.nan)
    is_usual = len({x.word for x in uses}) >= 10 and np.nansum(found) > _MOST_NAMES * len(uses)
    return found * np.nan if is_usual or language in CAPITALISED_NOUNS else found


def names(uses: Sequence[Use], language: str) -> set[str]:
    """The words that mostly have a capital in either period."""
    seen = defaultdict(list)
    for use, capital in zip(uses, capitals(uses, language).tolist(), strict=True):
        if not np.isnan(capital):
            seen[use.word, use.period].append(capital)
    return {word for (word, _), x in seen.items() if len(x) >= 3 and 2 * sum(x) > len(x)}


def misreading_of(word: Candidate, counts: Sequence[Counter[str]]) -> str | None:
    """A commoner word that OCR turns into this one, if that happens far more in one period."""
    for original in _originals(bare(word.lemma)):
        first, second = (period[original] for period in counts)
        if first + second > word.first + word.second:
            shares = sorted([(word.first + 1) / (first + 1), (word.second + 1) / (second + 1)])
            has_digit = any(map(str.isdigit, word.lemma))
            if has_digit or (min(first, second) and shares[1] >= _LOPSIDED * shares[0]):
                return original
    return None


def _originals(word: str) -> Iterator[str]:
    for printed, meant in (pair.split(":") for pair in _MISREADINGS.split()):
        for found in re.finditer(printed, word):
            yield word[: found.start()] + meant + word[found.end() :]
        if word.count(printed) > 1:
            yield word.replace(printed, meant)
