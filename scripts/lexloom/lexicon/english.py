"""English lemmas of untagged forms: simplemma's guess, checked against LemmInflect's dictionary.

Alone, simplemma makes "mixe" of "mixed", "estate" of "EST" and "pcr-base" of "PCR-based".
"""

import csv
import gzip
import re
from collections import defaultdict
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from lexloom.lexicon.function_words import ENGLISH

KINDS = ("noun", "verb", "adj", "adv")  # the dictionary's parts of speech
_INFLECTED = re.compile(r".{3}(?:s|ed|ing|a|ae|i)$")
_PLURAL_ABBREVIATION = re.compile(r".+[A-Z].*(?<![sui])s")


@cache
def dictionary() -> dict[str, dict[str, list[str]]]:
    # Read in place, as importing LemmInflect imports spaCy and torch, which takes seconds.
    spec = find_spec("lemminflect")
    assert spec and spec.origin
    path = Path(spec.origin).parent / "resources" / "lemma_lu.csv.gz"
    found: dict[str, dict[str, list[str]]] = defaultdict(dict)
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for form, kind, lemmas in csv.reader(file):
            found[form][kind] = lemmas.split("/")
    return found


def readings(form: str) -> dict[str, list[str]]:
    """A common word's lemmas as a `noun`, `verb`, `adj` or `adv`. Nothing for other forms."""
    return dictionary().get(form, {})


def bases(form: str) -> list[str]:
    """Its lemmas, of every part of speech."""
    return [lemma for lemmas in readings(form).values() for lemma in lemmas]


def is_word(form: str) -> bool:
    return form in ENGLISH or bool(readings(form))


def lemma(form: str) -> str:
    """In lower case. Compounds and abbreviations lose only a plural."""
    if form.isupper() and is_word(form.lower()):
        form = form.lower()
    return singular(form).lower() if "-" in form or _has_inner_capital(form) else _plain(form)


def singular(form: str) -> str:
    start, hyphen, last = form.rpartition("-")
    if _has_inner_capital(last):
        return form[:-1] if _PLURAL_ABBREVIATION.fullmatch(last) else form
    found, known = _plain(last), readings(last.lower())
    is_plural = found in known.get("noun", ()) if known else not last.endswith(("ed", "ing"))
    return start + hyphen + last[0] + found[1:] if is_plural and found else form


def _has_inner_capital(form: str) -> bool:
    return any(map(str.isupper, form[1:]))


def _plain(form: str) -> str:
    import simplemma

    lower = form.lower()
    guess = simplemma.lemmatize(form, "en").lower() if form else ""
    if not (known := readings(lower)):
        keeps_stem = len(guess) > 2 and lower.startswith(guess[: max(3, len(guess) - 2)])
        is_inflected = _INFLECTED.search(lower) and keeps_stem and guess not in ENGLISH
        return guess if is_inflected and simplemma.is_known(guess, "en") else lower
    is_short_past = len(form) < 5 and guess not in known.get("noun", ()) and guess not in lower
    if form != lower and (guess == lower or is_short_past):  # "Wales"; "Fed", "Met", "Drew"
        return lower
    lemmas = bases(lower)
    return guess if guess in lemmas else min(lemmas, key=lower.__eq__)
