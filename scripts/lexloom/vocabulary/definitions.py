"""Definitions of abbreviations: "polymerase chain reaction (PCR)", or the other way round.

The candidates are those of Schwartz and Hearst (2003). They take the shortest long form that holds
the short form's letters; here it is the one that explains them best, as in Ab3P (Sohn et al. 2008).
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from lexloom.lexicon import english
from lexloom.lexicon.function_words import ENGLISH
from lexloom.vocabulary.initials import long_form_start

_REACH = 200  # characters, in a bracket and before it
_BRACKETS = re.compile(r"[()\[\]]")
_CLAUSE_END = re.compile(r"[;:?!=<>]\s|(?<=\w\w\w)\.\s|\s[(\[][^()\[\]]*[)\]],?\s|—|--|\s[-–]\s")
_MARKS = re.compile(
    r" ?\[ ?(?:\^|note )?\d[\d,;\s–-]*\](?![\w-])"  # a citation, unlike "benzo[1,2]pyrene"
    r"|(?:(?<=[a-z]{4})|(?<=\)))[⁰¹²³⁴-⁹]+(?:[,˒⁻–-][⁰¹²³⁴-⁹]+)*(?![\w⁺⁻])"  # a note, not "Ca²⁺"
    r"|(?<![^\s(\[\"“])[*_]+(?=\w)|(?<=[^\W_])[*_]+(?!\w)|[®™℠©†‡]|\((?:R|TM)\)(?= \()"
)
_ASIDE = re.compile(r"[,;:]\s|;")
_PIECE = re.compile(rf"{_ASIDE.pattern}|\s[-–—]\s")
_LEAD_IN = re.compile(
    r"^(?:(?:or|also|here(?:in)?after|henceforth|collectively|together|jointly|abbreviated|called"
    r"|termed|known|referred|to|as|the)[,:]?\s+)+(?=.)",
)
_QUOTES = "\"'“”„‘’«» "
_QUOTED = re.compile(r"[\"“„«]\s*([^\"“”«»]+?)[,.\s]*[\"“”»]")
_LABEL = re.compile(r"([^\W\d]{4,}) (?:\w|[IVX]+|#.*)")
_NOT_SHORT = re.compile(
    r"[=<>%±≤≥•]|^\(.*\)$|^\W*\d+(?:[.,]\d+)?\s|^\d+[a-z]?$|^[ivx]+$|^(?:I{1,3}|[a-z])$"
    r"|^(?i:figs?|figures?|tables?|refs?|see|e\.?g|i\.?e|etc|vs)\b(?!-)(?:\.|\s)"
)


def find_definitions(text: str) -> Iterator[tuple[str, str]]:
    """Each short form with its long form, as they are written."""
    text = _MARKS.sub("", text) if _BRACKETS.search(text) else ""
    for opening, closing, floor in _brackets(text):
        before = _clause(text[max(opening - _REACH, floor) : opening].rstrip())
        inside = _LEAD_IN.sub("", text[opening + 1 : closing].strip())
        first = _ASIDE.split(inside)[0].strip(_QUOTES)
        names = [*_QUOTED.findall(inside), first, first.partition(" or ")[0]]
        found = next(filter(None, (_short_inside(name, before) for name in names)), None)
        if found := found or _spelled_out(before.rpartition(" ")[2].strip(_QUOTES), first):
            yield found
        else:
            yield from _both_inside(inside)


def _brackets(text: str) -> Iterator[tuple[int, int, int]]:
    """Where each pair that follows a word opens and closes, and where the enclosing one starts."""
    opened: list[int] = []
    for found in _BRACKETS.finditer(text):
        if found[0] in "([":
            opened.append(found.start())
        elif opened:
            start, end = opened.pop(), found.start()
            is_apart = text[start - 1 : start].isspace() or text[start + 1 : start + 3].isupper()
            if is_apart and end - start <= _REACH and not text[end + 1 : end + 2].isalnum():
                yield start, end, opened[-1] + 1 if opened else 0


def _clause(text: str) -> str:
    return _CLAUSE_END.split(text)[-1]


def _is_short(text: str) -> bool:
    letters = sum(map(str.isalnum, text))
    words = text.split()
    return (
        0 < letters <= 12
        and len(text) <= 16
        and len(words) <= 3
        and any(map(str.isalpha, text))
        and (len(words) == 1 or not text[1:].islower())
        and not _NOT_SHORT.search(text)
        and not (text.islower() and text in ENGLISH)
        and not ((label := _LABEL.fullmatch(text)) and english.is_word(label[1].lower()))
    )


def _short_inside(short: str, before: str) -> tuple[str, str] | None:
    if _is_short(short) and (start := long_form_start(short, before)) is not None:
        return short, re.sub(r"['’]s$", "", before[start:].strip(_QUOTES + ","))
    return None


def _both_inside(inside: str) -> Iterator[tuple[str, str]]:
    for long, short in pairwise(piece.strip(_QUOTES) for piece in _PIECE.split(inside)):
        is_address = len(short) < 3 and long[:1].isupper()  # "New York, NY"
        is_formula = long.isupper() or "=" in long
        if not is_address and not is_formula and (found := _spelled_out(short, long)):
            yield found


def _spelled_out(short: str, long: str) -> tuple[str, str] | None:
    """The pair, if all of `long` is a close reading of `short`."""
    if sum(map(str.isupper, short)) > 1 and _is_short(short):
        return (short, long) if long_form_start(short, long, strict=True) == 0 else None
    return None
