"""Terms, symbols and numbers. The weights know dictionary words, and take these for synonyms."""

import re
from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein, Prefix

from lexloom.lexicon import casing, compounds, lemmas
from lexloom.lexicon.parts_of_speech import CONTENT
from lexloom.pairs.relations import CLASSES, CONVERSE
from lexloom.thesaurus.relations.pairs import Pairs
from lexloom.vectors.lists import NONE
from lexloom.vectors.table import Matrix
from lexloom.vocabulary.table import Entry

_SURE = 0.9
_DISCOUNT = 0.1  # on the odds of a synonym
_LONGEST_SYMBOL = 6
_WORTH_A_LOOK = 0.05
_PARTS = re.compile(r"[^\s\-‐–/]+")
_NUMBERS = re.compile(
    r"\d+|(?<![ά-ώ])[α-ω](?![ά-ώ])"
    r"|\b(?:[ivx]+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|first|second|thirds?|(?:four|fif|six|seven|eigh|nin|ten)ths?|hundred|thousand|[mb]illion"
    r"|(?:twen|thir|four?|for|fif|six|seven|eigh|nine)(?:teen|ty|tie)(?:th)?)\b"
)
_ROMAN = {x: str(n) for n, x in enumerate(["i", "ii", "iii", "iv", "v", "vi", "vii", "viii"], 1)}
_NEGATIONS = {"non", "anti"}
SAME_KIND = re.compile(r"(?<=ic)al$|(?<=nc)[ey]$")  # "analytic(al)", "dependence" or "-cy"


def correct(chances: Matrix, pairs: Pairs, entries: Sequence[Entry], language: str) -> Matrix:
    words = [entry.word for entry in entries]
    parts = [parts_of(word) for word in words]
    numberless = [tuple(_PARTS.findall(_NUMBERS.sub("", word.lower()))) for word in words]
    is_symbol = np.array([_is_symbol(word, language) for word in words])
    is_special = is_symbol | [len(x) != 1 or not y for x, y in zip(parts, numberless, strict=True)]
    number, corrected = {x[0]: n for n, x in enumerate(parts) if len(x) == 1}, chances.copy()
    for pair in np.flatnonzero(is_special[pairs.ends].any(0) | (chances[:, 0] > _WORTH_A_LOOK)):
        first, second = pairs.ends[:, pair].tolist()
        one, other, row = parts[first], parts[second], corrected[pair]
        differing = [(a, b) for a, b in zip(one, other, strict=False) if a != b]
        if one == other and numberless[first] != one:
            _overrule(row, "synonym")  # "type 2" and "type ii"
        elif set(one) < set(other) or set(other) < set(one):
            _overrule(row, _by_head(one, other, language))
        elif relation := _by_capitals_or_compound(words[first], words[second], language):
            _overrule(row, relation)
        elif numberless[first] == numberless[second]:
            _overrule(row, "sibling")
        elif len(one) == len(other) > 1 and len(differing) == 1:
            # "tumour cell" is to "cancer cell" what "tumour" is to "cancer".
            a, b = (np.array([number.get(x, NONE)]) for x in differing[0])
            if (inner := pairs.find(a, b)[0]) == NONE or is_special[[*a, *b]].any():
                _overrule(row, "sibling" if one[-1] == other[-1] else "related")
            else:
                row[:] = chances[inner] if a < b else chances[inner, CONVERSE]
                _discount_shared_stem(row, *differing[0])
        elif is_symbol[first] and is_symbol[second] and _are_alike(words[first], words[second]):
            _overrule(row, "sibling")
        elif is_symbol[first] or is_symbol[second] or set(one) & set(other):
            row[0] *= _DISCOUNT
        elif not entries[first].pos == entries[second].pos in CONTENT:
            _discount_shared_stem(row, words[first], words[second])
    corrected /= corrected.sum(1, keepdims=True)
    return corrected


def parts_of(word: str) -> tuple[str, ...]:
    """Without a plural, which the lemmas of jargon may have kept."""
    first, *rest = _PARTS.findall(word.lower()) or [word]
    parts = (first, *(_ROMAN.get(x, x) for x in rest))
    return tuple(re.sub(r"(?<=\w{4}[^cisu])s$", "", x) for x in parts)


def _is_symbol(word: str, language: str) -> bool:
    if re.search(r"[\d.()]", word) or any(map(str.isupper, word[1:])):
        return True
    is_short = len(word) <= _LONGEST_SYMBOL and lemmas.has_dictionary(language)
    return is_short and not lemmas.is_word(word, language)


def _are_alike(one: str, other: str) -> bool:
    return Levenshtein.normalized_distance(one, other) <= 0.5


def _by_capitals_or_compound(one: str, other: str, language: str) -> str | None:
    if language in lemmas.CAPITALISED_NOUNS and one[0].isupper() != other[0].isupper():
        stems = (casing.without_accents(x.lower())[:4] for x in (one, other))
        return "derived" if len(set(stems)) == 1 else "related"  # a noun and another kind of word
    if compounds.is_head(other, one, language) and one[0].isupper():
        return "broader"
    return "narrower" if compounds.is_head(one, other, language) and one[0].isupper() else None


def _by_head(one: tuple[str, ...], other: tuple[str, ...], language: str) -> str:
    """An English term's head is its last word, or that before "of": a "cell line" is a line."""
    if _NEGATIONS & (set(one) ^ set(other)):
        return "opposite"
    heads = {x[x.index("of", 1) - 1] if "of" in x[1:] else x[-1] for x in (one, other)}
    if language != "en" or len(heads) > 1:
        return "related"
    return "broader" if len(one) > len(other) else "narrower"


def _discount_shared_stem(chances: Matrix, one: str, other: str) -> None:
    """Without tags, two words of one stem are mostly two parts of speech: "uterus", "uterine"."""
    shared = Prefix.similarity(one, other)
    has_stem = shared >= max(4, 0.65 * min(len(one), len(other)))
    if has_stem and SAME_KIND.sub("", one) != SAME_KIND.sub("", other):
        chances[0] /= 2
        chances[CLASSES.index("derived")] += chances[0]


def _overrule(chances: Matrix, relation: str) -> None:
    chances *= 1 - _SURE
    chances[CLASSES.index(relation)] += _SURE
