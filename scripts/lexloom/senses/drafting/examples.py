"""Good dictionary examples, after Kilgarriff et al. (2008): whole, short, typical and clean."""

from collections.abc import Collection, Sequence

import regex

from lexloom.lexicon.lemmas import CAPITALISED_NOUNS
from lexloom.senses.sampling.sample import Use

_SHOWN = 3
_SHORTEST, _LONGEST = 7, 20  # words
_WHOLE = regex.compile(
    r"""["'«„“¿¡]?[\p{Lu}\p{Lo}].*(?<!\.\.)\p{Sentence_Terminal}["'»“”]?""", regex.S
)
_MARKUP = regex.compile(r"[<>\[\]{}|=_*#@\\^~\p{Cc}]|&\w+;|\(\W*\)|://| [,.;]|\"\"")
_PAUSES = regex.compile(r"[(;:\"“—]|\d+")
_WORD = regex.compile(r"\w+(?:['’-]\w+)*")
# They point back to a sentence that the reader does not see.
_LEANING = {
    "en": "this that these those such but and however also thus so therefore hence then instead "
    "furthermore moreover another other both similarly nevertheless"
}
_BROKEN, _NAME, _PAUSE, _LEANS, _A_WORD_OFF = 1.0, 0.25, 0.07, 0.08, 0.02
_COLLOCATE_BONUS = 0.05
_MOST_FAULTS = 0.5  # only a sense's first example may have more


def faults(use: Use, language: str) -> float:
    """Zero for a sentence that could be printed as it is."""
    text, words = use.text, list(_WORD.finditer(use.text))
    is_paired = text.count("(") == text.count(")") and text.count('"') % 2 == 0
    broken = (not _WHOLE.fullmatch(text)) + bool(_MARKUP.search(text)) + (not is_paired)
    capitals = [
        x for x in words[1:] if not x[0].islower() and x[0].lower() != x[0] and len(x[0]) > 1
    ]
    if language in CAPITALISED_NOUNS:
        capitals = [x for x in capitals if x[0].isupper()]
    names = sum(x.start() != use.start or use.form.isupper() for x in capitals)
    leans = bool(words) and words[0][0].lower() in _LEANING.get(language, "").split()
    return (
        _BROKEN * broken
        + _NAME * (names + bool(names)) / 2
        + _PAUSE * len(_PAUSES.findall(text))
        + _LEANS * leans
        + _A_WORD_OFF * max(3 * (_SHORTEST - len(words)), len(words) - _LONGEST, 0)
    )


def best(
    uses: Sequence[Use], typicality: Sequence[float], collocates: Collection[str], language: str
) -> list[Use]:
    """`typicality` is each use's cosine with its sense."""
    found = [faults(use, language) for use in uses]
    scores = [
        typical - fault + _COLLOCATE_BONUS * any(x in use.text for x in collocates)
        for use, typical, fault in zip(uses, typicality, found, strict=True)
    ]
    chosen: list[Use] = []
    for n in sorted(range(len(uses)), key=lambda n: -scores[n]):
        if not chosen or (found[n] <= _MOST_FAULTS and not any(_alike(uses[n], x) for x in chosen)):
            chosen.append(uses[n])
        if len(chosen) == _SHOWN:
            break
    return chosen


def _alike(one: Use, other: Use) -> bool:
    """Corpora are full of sentences that were made from one template."""
    first, second = (set(_WORD.findall(use.text.lower())) for use in (one, other))
    return 2 * len(first & second) > len(first | second)
