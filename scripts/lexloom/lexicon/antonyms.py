"""Opposites, which share their contexts and so pass for synonyms."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

_LATIN = ("in", "im", "il", "ir", "non-", "anti")
NEGATIONS = {
    "en": ("un", "non", "non-", "dis", "in", "im", "il", "ir", "anti", "anti-"),
    "de": ("un", "nicht", "nicht-", "il", "ir", "in", "anti"),
    "nl": ("on", "niet-"),
    "sv": ("o", "icke-"),
    "fi": ("epä",),
    **dict.fromkeys(("da", "nb", "nn", "no"), ("u", "ikke-")),
    **dict.fromkeys(("fr", "es", "it", "pt", "ca", "gl"), (*_LATIN, "dé", "dés", "des", "dis")),
    **dict.fromkeys(("cs", "sk", "sl", "hbs", "lt", "lv", "ro"), ("ne",)),
    **dict.fromkeys(("ru", "uk", "bg", "mk"), ("не",)),
    "pl": ("nie",),
}


def is_negated(word: str, other: str, language: str) -> bool:
    """Whether one is the other with a negating prefix."""
    shorter, longer = sorted((word, other), key=len)
    return any(longer == prefix + shorter for prefix in NEGATIONS.get(language, ()))


def find_antonyms(
    words: Collection[str], known: Iterable[Sequence[str]], language: str
) -> dict[str, list[str]]:
    """The known pairs among `words`, and words that look like another's negation."""
    spelling = {word.lower(): word for word in words}
    negated = (
        (word, prefix + word)
        for word in spelling
        for prefix in NEGATIONS.get(language, ())
        if len(word) > 3
    )
    opposites = defaultdict(set)
    for one, other in (*((x.lower(), y.lower()) for x, y in known), *negated):
        if one in spelling and other in spelling and one != other:
            opposites[spelling[one]].add(spelling[other])
            opposites[spelling[other]].add(spelling[one])
    return {word: sorted(others) for word, others in opposites.items()}
