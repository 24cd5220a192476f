"""SQuAD's exact match and F1 (Rajpurkar et al. 2016, 2018)."""

import re
import string
from collections import Counter
from collections.abc import Sequence

_PUNCTUATION = dict.fromkeys(map(ord, string.punctuation))


def _words(text: str) -> list[str]:
    return re.sub(r"\b(?:an?|the)\b", " ", text.lower().translate(_PUNCTUATION)).split()


def score_answer(predicted: str, answers: Sequence[str]) -> dict[str, float]:
    """Against the closest of the answers. With none, only the empty answer is right."""
    found, wanted = _words(predicted), list(filter(None, map(_words, answers))) or [[]]
    return {"EM": float(found in wanted), "F1": max(_f1(found, words) for words in wanted)}


def _f1(found: list[str], wanted: list[str]) -> float:
    shared = (Counter(found) & Counter(wanted)).total()
    return 2 * shared / (len(found) + len(wanted)) if found or wanted else 1.0
