"""Words that share their pieces. An encoder puts them together, whatever they mean."""

from collections.abc import Iterator
from itertools import product

from rapidfuzz.distance import Levenshtein, Prefix

from lexloom.lexicon import english
from lexloom.lexicon.casing import without_accents
from lexloom.thesaurus.relations.checks.shapes import SAME_KIND, parts_of

_STEM = 4  # letters
_FEW_EDITS = 1 / 3  # as a share of the letters
# These change what a word is. Other tails may be what a clipping lacks: "exam(ination)".
_SUFFIXES = {"ing", "ed", "en", "er", "y", "ly", "ery", "ship", "hood", "ism", "ist", "ess"}


def look_alike(word: str, other: str) -> bool:
    """Whether they share a stem or most letters: "fermion" and "fermium", "ever" and "never"."""
    return share_stem(word, other) or any(
        short in long or Levenshtein.normalized_distance(short, long) <= _FEW_EDITS
        for short, long in _differing(word, other)
    )


def share_stem(word: str, other: str) -> bool:
    return any(
        Prefix.similarity(short, long) >= min(_STEM, max(3, len(short.removesuffix("e"))))
        for short, long in _differing(word, other)
    )


def is_derived(word: str, other: str) -> bool:
    """Whether one is the other and a suffix: "map" and "mapping"."""
    return any(
        long.startswith(stem) and long[len(stem) :] in _SUFFIXES
        for short, long in _differing(word, other)
        for stem in (short.removesuffix("e"), short.removesuffix("e") + short[-1])
    )


def _differing(word: str, other: str) -> Iterator[list[str]]:
    """If each has one part that the other lacks, those two, the shorter first; and their bases."""
    one, two = (
        {SAME_KIND.sub("", x) for x in parts_of(without_accents(term))} for term in (word, other)
    )
    if len(one - two) == len(two - one) == 1:
        # By their bases, "left" is like "leave", and "living" like "life".
        for forms in product(*({x, *english.bases(x)} for x in (*one - two, *two - one))):
            yield sorted(forms, key=len)
