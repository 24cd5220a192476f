"""Signs that a corpus was misread, each with a line that shows it and what would help."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from lexloom.files.text import without_controls
from lexloom.lexicon import languages

SAMPLE = 2000  # sentences
_FEWEST_TO_STOP = 200  # characters
_SHOWN = 120  # characters
_LONG = 1500  # characters; a model sees about a third of that
_MARKUP = re.compile(
    r"</?[A-Za-z][\w:-]*+(?:\s++[\w:-]++=[^<>]*+)?/?>|&(?:[a-z]{2,6}|#\d+);|\{\{|\\[a-z]++\{"
    r"|\w[/_|][A-Z]{2,5}\d?\$?\s++\S+?[/_|][A-Z]{2}|\[\[|\{\"\w+\":|\([A-Z]+ \([A-Z]"
    r"|(?:\w/[a-z]{2,3} \w+){2}/"
)
# What is left of a letter in the wrong encoding: nothing, two Latin-1 signs, or accents in a row.
_GARBLED = re.compile(
    "[\ufffd\x80-\x9f]|[ÃÄÅÐÑ][\xa0-\xbf™‡›]|â€|‚Ä|√[^\0-\x7f]|[À-ÿ]{5}|[a-z][³¹¿±¶¼½¾ŸŠŽ][a-zà-ÿ]"
)


class _Sign(NamedTuple):
    find: Callable[[str], int | None]  # where a sentence shows it
    share: float  # of the sentences; clean corpora stay well below
    fatal_share: float  # past this, the reading cannot be meant
    fault: str
    advice: str


def _at(pattern: re.Pattern[str]) -> Callable[[str], int | None]:
    return lambda text: found.start() if (found := pattern.search(text, 0, _LONG)) else None


def _numbers(text: str) -> int | None:
    start = text[:_LONG]
    return 0 if 2 * len(re.findall(r"\d", start)) > sum(map(str.isalpha, start)) else None


_SIGNS = (
    _Sign(
        _at(_MARKUP),
        0.03,
        0.5,
        "hold tags or other markup",
        "Set reading.format to the files' format, such as xml, html, vertical or tagged.",
    ),
    _Sign(
        _at(_GARBLED),
        0.02,
        0.4,
        "hold garbled letters",
        "Set reading.encoding to the files' encoding, such as cp1250 or cp1251.",
    ),
    _Sign(
        _numbers,
        0.2,
        0.9,
        "are largely digits",
        "If the files are tables, set reading.format to table and name reading.column.",
    ),
    _Sign(
        lambda text: 0 if len(text) < 20 and text.isascii() and " " not in text else None,
        0.8,
        0.95,
        "are single words",
        "If each line is a token, set reading.format to vertical.",
    ),
    _Sign(
        lambda text: 0 if len(text) > _LONG else None,
        0.02,
        1,  # some corpora have no punctuation
        f"are longer than {_LONG:,} characters",
        "If each line is a paragraph, set reading.format to lines, and check 'language'.",
    ),
)


def warnings(sample: Sequence[tuple[str, str]], language: str) -> list[str]:
    """`sample` has sentences with their documents."""
    return [f"Warning: {text}" for text, _ in _signs(sample, language)]


def fatal(sample: Sequence[tuple[str, str]], language: str) -> str | None:
    """The first sign that is too plain for the run to be meant."""
    if sum(len(text) for text, _ in set(sample)) < _FEWEST_TO_STOP:
        return None
    return next((text for text, is_fatal in _signs(sample, language) if is_fatal), None)


def _signs(sample: Sequence[tuple[str, str]], language: str) -> Iterator[tuple[str, bool]]:
    for find, share, fatal_share, fault, advice in _SIGNS:
        found = [(at, *row) for row in sample if (at := find(row[0])) is not None]
        if len(found) > share * len(sample):
            claim = f"{len(found) / len(sample):.0%} of the sentences {fault}"
            yield _message(claim, *found[0], advice), len(found) > fatal_share * len(sample)
    texts = [
        text for text, _ in sample if not (_GARBLED.search(text) or _MARKUP.search(text[:_LONG]))
    ]
    if other := 2 * len(texts) > len(sample) and languages.other_language(language, texts):
        is_named = other != languages.UNDETERMINED  # else it may be jargon, or made up
        seems = f"to be in '{other}', not" if is_named else "not to be"
        advice = f"Set language to {other if is_named else 'its code, such as de or fr'}."
        row = max(sample[:5], key=lambda row: len(row[0]))
        yield _message(f"the text seems {seems} in '{language}'", 0, *row, advice), is_named


def _message(claim: str, place: int, text: str, document: str, advice: str) -> str:
    start = max(place - _SHOWN // 3, 0)
    line = "…" * (start > 0) + text[start : start + _SHOWN] + "…" * (len(text) > start + _SHOWN)
    return without_controls(f"{claim}, as in {document}:\n  {line}\n{advice}")
