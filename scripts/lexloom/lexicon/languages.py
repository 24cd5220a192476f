"""Whether a text is in the language that it is said to be in, and whether a model knows that."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from lexloom.lexicon.lemmas import has_dictionary, is_word

UNDETERMINED = "und"  # ISO 639's code
# Those of XLM-R's training text, without Latin and Sanskrit, of which it has seen little.
_CODES = (
    "af am ar as az be bg bn br bs ca cs cy da de el en eo es et eu fa fi fr fy ga gd gl gu ha hbs "
    "he hi hr hu hy id is it ja jv ka kk km kn ko ku ky lo lt lv mg mk ml mn mr ms my nb ne nl nn "
    "no om or pa pl ps pt ro ru sd si sk sl so sq sr su sv sw ta te th tl tr ug uk ur uz vi xh "
    "yi zh"
)
MODELLED = frozenset(_CODES.split())
_LINES, _FEWEST_WORDS = 200, 100
_ENGLISH = frozenset(["the", "and", "of", "that", "with", "it", "they", "which", "from", "this"])
_LEAST_SHARE = 0.02  # they make about an eighth of English text


def language_of(lines: Iterable[str], said: str) -> str:
    """The language that was said, unless that is English and the lines are plainly not.

    English is the default, so a benchmark in another language may come without a word of it.
    Of a table's row only the longest cell counts.
    """
    texts = (max(line.split("\t"), key=len) for line in islice(lines, _LINES))
    words = re.findall(r"[^\W\d_]+", re.sub("<[^>]*>", " ", " ".join(texts)).lower())
    english = sum(word in _ENGLISH for word in words)
    is_other = len(words) >= _FEWEST_WORDS and english < _LEAST_SHARE * len(words)
    return UNDETERMINED if said == "en" and is_other else said


def is_written_in(language: str, texts: Sequence[str]) -> bool:
    """Whether a dictionary knows half of the words. Without a dictionary, it is taken on trust."""
    sample = " ".join(texts[:: len(texts) // _LINES + 1])
    words = re.findall(r"[^\W\d_]+", sample)
    known = (is_word(x, language) or is_word(x.lower(), language) for x in words)
    return not has_dictionary(language) or 2 * sum(known) >= len(words)
