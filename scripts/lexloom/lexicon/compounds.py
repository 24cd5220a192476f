"""Compounds that are written as one word, split by their parts' counts (Koehn and Knight 2003)."""

from collections.abc import Callable, Iterator

from lexloom.lexicon import function_words

COMPOUNDING = frozenset(
    {"af", "da", "de", "et", "fi", "hu", "is", "lb", "nb", "nl", "nn", "no", "sv"}
)
_LINKS = ("", "-", "s", "es", "n", "en", "e", "er", "s-")
_RARER = 3
_SHORTEST, _LONGEST = 4, 60  # letters of a part, and of a compound


def split(word: str, count: Callable[[str], float], language: str) -> tuple[str, str] | None:
    """The modifier and the head, unless they are far rarer than the whole. All in lower case."""
    if language not in COMPOUNDING or len(word) > _LONGEST:
        return None
    closed = function_words.of(language)
    shortest = _SHORTEST - (not count(word))  # of a head; a word that no text has needs its parts
    ways = (x for x in _cuts(word) if closed.isdisjoint(x) and len(x[1]) >= shortest)
    best = max(ways, key=lambda x: count(x[0]) * count(x[1]), default=None)
    return best if best and count(best[0]) * count(best[1]) > (count(word) / _RARER) ** 2 else None


def is_head(head: str, word: str, language: str) -> bool:
    """Whether a noun may end a compound, which then names a kind of it."""
    start = len(word) - len(head)
    return language in COMPOUNDING and start >= 3 and word.lower()[start:] == head.lower()


def _cuts(word: str) -> Iterator[tuple[str, str]]:
    for cut in range(_SHORTEST, len(word) - _SHORTEST + 2):
        for link in _LINKS:
            if word.endswith(link, 0, cut) and cut - len(link) >= _SHORTEST:
                yield word[: cut - len(link)], word[cut:]
