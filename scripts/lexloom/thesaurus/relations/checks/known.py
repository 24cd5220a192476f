"""Pairs whose relation needs no model: one word's forms, and what the text itself defines."""

import re
from collections.abc import Iterable, Iterator, Sequence

from lexloom.lexicon import english
from lexloom.lexicon.variants import INFLECTION, find_variants, plain_spelling
from lexloom.pairs.relations import DEFINITION, Related
from lexloom.vocabulary.abbreviations import Abbreviation

_SURE = 0.95
_AMBIGUOUS = 0.5  # below what exports ask for
_ONE_MEANING = 0.9  # of a short form's definitions; the odd one out is mostly a misreading


def known_pairs(
    words: Sequence[str], language: str, abbreviations: Iterable[Abbreviation]
) -> list[Related]:
    """Each pair once, in either order."""
    vocabulary = set(words)
    variants = (
        _variant(word, other, kind)
        for word, others in find_variants(words, language).items()
        for other, kind in others.items()
        if kind == INFLECTION or not _is_symbol(plain_spelling(word, language))
    )
    plurals = _plurals_of_jargon(words) if language == "en" else ()
    rows = (*plurals, *variants, *_defined(abbreviations))
    found = (row for row in rows if vocabulary.issuperset(row[:2]))
    return list({frozenset(x[:2]): x for x in found if x.word != x.neighbour}.values())


def _is_symbol(plain: str) -> bool:
    """In so few letters, a capital or an accent makes another word: "cM" is not "cm"."""
    return len(plain) <= 3 and plain.isalpha()


def _variant(word: str, other: str, kind: str) -> Related:
    if kind == INFLECTION and word.endswith("ing") != other.endswith("ing"):
        return Related(word, other, "derived", 1 - _SURE, _SURE, kind)  # "shop" and "shopping"
    return Related(word, other, "variant", _SURE, _SURE, kind)


def _plurals_of_jargon(words: Iterable[str]) -> Iterator[Related]:
    for word in words:
        if re.search("[a-z]{4}[^cisu]s$", word) and not english.is_word(word):
            yield Related(word, word[:-1], "variant", _SURE, _SURE, INFLECTION)


def _defined(abbreviations: Iterable[Abbreviation]) -> Iterator[Related]:
    for short, long, count, share, is_word in abbreviations:
        # Two letters mostly stand for something else in the next document.
        is_local = sum(map(str.isalnum, short)) <= 2 and count < 3
        chance = _AMBIGUOUS if is_word or is_local or share < _ONE_MEANING else _SURE
        yield Related(short, long, "abbreviation", chance * share, _SURE, DEFINITION)
