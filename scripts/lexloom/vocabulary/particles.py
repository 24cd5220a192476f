"""Separable verbs: in "wir stimmen dem Antrag zu", the verb is "zustimmen"."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from lexloom.lexicon.parts_of_speech import Word
from lexloom.vocabulary.tokens import Tokens

_INFINITIVE_MARKS = {"de": "zu", "nl": "te"}
_LONGEST_PARTICLE, _LONGEST_CLAUSE = 9, 30  # in letters, and in words

Verbs = Mapping[tuple[str, str], str]  # by particle and base verb


def separable_verbs(words: Iterable[tuple[str, Word]], language: str) -> Verbs:
    """Those that have something between their parts in some form: "zugestimmt", "zuzustimmen"."""
    found = {}
    for form, (lemma, _) in words if language in _INFINITIVE_MARKS else ():
        if form != lemma and lemma.endswith("n") and lemma.islower():
            for cut in range(2, min(_LONGEST_PARTICLE, len(lemma) - 3) + 1):
                particle, base = lemma[:cut], lemma[cut:]
                starts = f"{particle}ge{base[0]}", particle + _INFINITIVE_MARKS[language] + base
                if form.startswith(starts):
                    found[particle, base] = lemma
    return found


def separated(
    tokens: Tokens, lemmas: Sequence[str], verbs: Verbs
) -> Iterator[tuple[int, int, str]]:
    """The places of a verb and of the particle that ends its clause, and their lemma."""
    particles, is_joined = {particle for particle, _ in verbs}, tokens.joined()
    is_particle = np.array([form in particles for form in tokens.forms], bool)[tokens.indexes]
    clause_starts = np.flatnonzero(~is_joined)
    for last in np.flatnonzero(is_particle & is_joined & ~np.roll(is_joined, -1)).tolist():
        first = int(clause_starts[np.searchsorted(clause_starts, last) - 1])
        particle = tokens.forms[tokens.indexes[last]]
        for place in range(max(first, last - _LONGEST_CLAUSE), last):
            if verb := verbs.get((particle, lemmas[place])):
                yield place, last, verb
                break
