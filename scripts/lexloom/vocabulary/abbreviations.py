"""A corpus's abbreviations, spelt as words of the vocabulary."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from lexloom.lexicon import capitals, english, lemmas
from lexloom.lexicon.function_words import ENGLISH
from lexloom.lexicon.variants import plain_spelling
from lexloom.vocabulary import tokens
from lexloom.vocabulary.initials import lacks_number

FILE = "abbreviations.parquet"
_LONGEST = 5  # of the words that a short form may be mistaken for
_LONGEST_UNIT = 3
_ESTABLISHED = 5  # uses, from which a short form outweighs a word that the corpus lacks
_GREEK = str.maketrans({"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "κ": "kappa"})


class Abbreviation(NamedTuple):
    short: str
    long: str
    count: int  # type: ignore[assignment]  # of definitions
    share: float  # of the short form's definitions
    is_word: bool  # the short form is an ordinary word too, but for its capitals


def write_abbreviations(found: Sequence[Abbreviation], folder: Path) -> None:
    pq.write_table(pa.Table.from_pylist([x._asdict() for x in found]), folder / FILE)


def read_abbreviations(folder: Path) -> list[Abbreviation]:
    return [Abbreviation(**row) for row in pq.read_table(folder / FILE).to_pylist()]


def defined_words(folder: Path | None) -> list[str]:
    found = read_abbreviations(folder) if folder else []
    return sorted({word for x in found for word in (x.short, x.long)})


def count_short_forms(texts: Sequence[str]) -> dict[str, int]:
    """How often each form occurs that is short enough to be mistaken for an abbreviation."""
    found = tokens.split_all(texts)
    counts = zip(found.forms, np.bincount(found.indexes).tolist(), strict=True)
    return {form: n for form, n in counts if len(form) <= _LONGEST and form.isalpha()}


def gather(
    definitions: Mapping[tuple[str, str], int],
    forms: Counter[str],
    language: str,
    *,
    lemmatise: bool = True,
    listed: Iterable[str] = (),
    excluded: Collection[str] = (),
) -> list[Abbreviation]:
    """Merge the spellings of each long form into the commonest. A listed spelling goes first."""
    as_listed = {capitals.fold(word, language): word for word in listed}
    shorts, words = {short for short, _ in definitions}, set()
    senses: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for (short, long), count in definitions.items():
        singular = long
        if lemmatise and language == "en":
            short, singular = _singular(short, long)
        if long in (f"{singular}s", f"{singular}es", f"{singular[:-1]}ies"):
            long = singular
        # A letter stands for something else on every page; "(SDS)-gel" ends another definition.
        if len(short) == 1 or re.match(r"\([A-Z]{2}", long):
            continue
        lower, long = short.lower(), _spell(long, language)
        if lemmas.is_word(lower, language) or (
            lower not in shorts and _is_lesser_word(short, forms, language)
        ):
            words.add(short)
        else:
            short = as_listed.get(_spell(short, language), _spell(short, language))
        senses[short][_key(singular, language)][as_listed.get(long, long)] += count
    found = []
    for short, by_key in senses.items():
        total = sum(spellings.total() for spellings in by_key.values())
        for spellings in by_key.values():
            count = spellings.total()
            for long in _commonest(spellings, language):
                is_excluded = short.lower() in excluded or long.lower() in excluded
                if not is_excluded and not lacks_number(short, long):
                    found.append(Abbreviation(short, long, count, count / total, short in words))
    return sorted(found, key=lambda x: (x.short, -x.count, x.long))


def _is_lesser_word(short: str, forms: Counter[str], language: str) -> bool:
    """A unit that the corpus uses ("cm"), or a noun that the small dictionary lacks ("lab")."""
    lower = short.lower()
    if len(lower) <= _LONGEST_UNIT and forms[lower] > max(2, forms[short] / 10):
        return True
    is_noun = language == "en" and len(lower) <= _LONGEST and _is_countable(lower)
    return is_noun and (forms[short] < _ESTABLISHED or forms[lower] > forms[short] / 10)


def _is_countable(word: str) -> bool:
    """The large dictionary has abbreviations too, but mostly without a plural."""
    has_plural = lemmas.is_known(f"{word}s", "en") and english.lemma(f"{word}s") == word
    return has_plural and bool(re.search("[aeiouy]", word))


def _commonest(spellings: Counter[str], language: str) -> list[str]:
    """Of the singular and of an irregular plural, as no stemmer leads from one to the other."""
    ranked = sorted(sorted(spellings), key=spellings.__getitem__, reverse=True)
    return list({_key(long, language): long for long in reversed(ranked)}.values())


def _singular(short: str, long: str) -> tuple[str, str]:
    """Undo the plural of "ORFs" or "base pairs", but not of "United States" or "H. pylori"."""
    start, space, last = long.rpartition(" ")
    is_capital = short[-2:-1].isupper() and not last.lower().startswith("s")
    is_plural = short.endswith("s") and not short.islower() and (last.endswith("s") or is_capital)
    ends_in_head = ENGLISH.isdisjoint(start.split())  # unlike "amplification of cDNA ends"
    if ends_in_head and (is_plural or english.readings(last)):
        long = start + space + english.singular(last)
    return re.sub("['’]?s$", "", short) if is_plural else short, long


def _spell(form: str, language: str) -> str:
    parts = tokens.split(capitals.without_shouting(form, language))
    return "".join(
        x if capitals.kept_apart(x, language) else lemmas.spell(x, language) for x in parts
    )


def _key(long: str, language: str) -> str:
    """Blind to hyphens, plurals, possessives, and regional or Greek spelling."""
    words = re.findall(r"[^\W_]+", long.lower().translate(_GREEK))
    return "".join(plain_spelling(word.removesuffix("s"), language) for word in words)
