"""English is the default language, so a benchmark in another may come without a word of it."""

import re
from collections.abc import Iterable
from itertools import islice

UNDETERMINED = "und"  # ISO 639's code
_LINES, _FEWEST_WORDS = 200, 100
_ENGLISH = frozenset(["the", "and", "of", "that", "with", "it", "they", "which", "from", "this"])
_LEAST_SHARE = 0.02  # they make about an eighth of English text


def language_of(lines: Iterable[str], said: str) -> str:
    """The language that was said, unless that is English and the lines are plainly not.

    Of a table's row only the longest cell counts.
    """
    texts = (max(line.split("\t"), key=len) for line in islice(lines, _LINES))
    words = re.findall(r"[^\W\d_]+", re.sub("<[^>]*>", " ", " ".join(texts)).lower())
    english = sum(word in _ENGLISH for word in words)
    is_other = len(words) >= _FEWEST_WORDS and english < _LEAST_SHARE * len(words)
    return UNDETERMINED if said == "en" and is_other else said
