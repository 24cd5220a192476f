"""Misspellings, and compounds that are written together or apart."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from lexloom.lexicon.compounds import split
from lexloom.lexicon.parts_of_speech import Word
from lexloom.search.candidates.dictionary import Words
from lexloom.search.candidates.usage import Candidate, Usage
from lexloom.vocabulary.particles import separable_verbs

# How often a word is typed with a given slip, and with a space lost, for each time it is right.
_SLIP, _LOST_SPACE = 0.003, 0.1
_UNSEEN_WORD, _UNSEEN_NAME = 0.5, 0.0002  # the documents that a word counts for if none has it
_RARE = 3  # documents; a word that more of them have is no slip
_OFTEN = 5  # uses, from which two words may be mistyped as one
_LEAST_CHANCE = 0.55
_LIKENESS = 0.4  # of their topics, without which two words of the documents are not one
_BY_PARTS = 0.4  # the chance that a document with both means the compound
_LONGEST = 30
_ROWS = 500
_SOUNDS = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        ("ph", "f"),
        ("c(?=[eiy])|z", "s"),
        ("ck|c(?!h)|q", "k"),
        ("[aeiouy]+", "a"),
        (r"(.)\1+", r"\1"),
        ("(?<=..)a$", ""),
    )
]


def misspellings(usage: Usage, dictionary: Container[str]) -> Iterator[Candidate]:
    """What each rare or logged word may have been meant for: the commoner and the closer."""

    def is_suspect(word: str) -> bool:
        if word in usage.index.uses:
            return len(word) > 3 and word not in dictionary and usage.documents(word) <= _RARE
        return len(word) > 2 and not (word in dictionary and usage.documents(word))

    def is_spelt(word: str) -> bool:
        return word.isalpha() and 2 < len(word) < _LONGEST and word not in usage.stop_words

    words = list(filter(is_spelt, usage.index.uses))
    typed = list(filter(is_suspect, dict.fromkeys([*filter(is_spelt, usage.logged), *words])))
    pairs = (
        x for x, count in usage.neighbours.items() if count >= _OFTEN and all(map(is_spelt, x))
    )
    meant = [*words, *map(" ".join, pairs)]
    joined = [x.replace(" ", "") for x in meant]
    for first in range(0, len(typed), _ROWS):
        batch = typed[first : first + _ROWS]
        distances = cdist(batch, joined, scorer=OSA.distance, score_cutoff=2, dtype=np.uint8)
        for word, row in zip(batch, distances, strict=True):
            close = [meant[n] for n in np.flatnonzero(row <= 1 + (len(word) > 4))]
            yield from _corrections(word, close, usage, word in dictionary)


def _corrections(word: str, close: list[str], usage: Usage, is_known: bool) -> Iterator[Candidate]:
    """A real word, or one far from what was meant, needs more: it may be a name that is missing."""
    index, odds, plain = usage.index, defaultdict[str, float](float), set[str]()
    for other in close:
        letters = other.replace(" ", "")
        slips = (OSA.distance(word, letters) + OSA.distance(_sound(word), _sound(letters))) / 2
        likelihood = _SLIP ** (slips + (_sound(word)[0] != _sound(other)[0]) / 2)
        if " " not in other and index.term(other) != index.term(word):
            spelling = index.spellings[index.term(other)]
            if not is_known and (slips < 1 or 4 * slips < len(word)):
                plain.add(spelling)
            odds[spelling] = max(odds[spelling], usage.documents(other) ** 0.7 * likelihood)
        elif " " in other and not (usage.documents(word) or is_known):
            one, _, two = other.partition(" ")
            odds[other] = usage.neighbours[one, two] ** 0.7 * _LOST_SPACE * likelihood
    for one, two in () if usage.documents(word) or is_known else _halves(word):
        together = usage.neighbours.get((one, two), 0)
        apart = usage.meetings(one, two) if min(len(one), len(two)) > 2 else 0
        odds[f"{one} {two}"] = max(together**0.7 * _LOST_SPACE, apart**0.7 * _SLIP)
    odds.update({x: y * (0.03 + usage.fit(word, x)) for x, y in odds.items() if y})
    # Few letters are close to many words, and may well be a code.
    unseen = _UNSEEN_WORD if is_known else _UNSEEN_NAME * 12 ** max(0, 5 - len(word))
    total = sum(odds.values()) + (usage.documents(word) * 0.2 or unseen)
    for other, value in odds.items():
        is_borne_out = other in plain or " " in other or usage.is_attested_beside(word, other)
        if (
            value / total >= _LEAST_CHANCE
            and is_borne_out
            and usage.likeness(word, other) > _LIKENESS
        ):
            yield Candidate(word, other, "compound" if " " in other else "spelling", value / total)


def _sound(word: str) -> str:
    """People who cannot spell a word write it as it sounds."""
    for pattern, sound in _SOUNDS:
        word = pattern.sub(sound, word)
    return word


def _halves(word: str) -> list[tuple[str, str]]:
    return [(word[:cut], word[cut:]) for cut in range(1, min(len(word), _LONGEST))]


def compounds(usage: Usage, dictionary: Container[str], words: list[str]) -> Iterator[Candidate]:
    """Both ways, for those of `words` that are also written as two."""
    for word, pair in ((x, pair) for x in filter(str.isalpha, words) for pair in _halves(x)):
        apart, uses = " ".join(pair), usage.neighbours.get(pair, 0)
        is_typed = pair in usage.logged_pairs or apart in dictionary
        if not (uses or is_typed):
            continue
        are_words = all(len(x) > 2 and x in dictionary and x not in usage.stop_words for x in pair)
        # Halves that hardly occur apart are a name, such as "Con-Tact", unless the topics agree.
        are_words &= min(map(usage.documents, pair)) > 1.2 * uses or apart in dictionary
        if usage.documents(word):
            is_whole = usage.stop_words.isdisjoint(pair[1:]) and min(map(len, pair)) > 1
            is_same = is_whole and usage.likeness(word, apart) > _LIKENESS / (1 + are_words)
            if is_same or (is_typed and not usage.documents(pair[1])):
                yield Candidate(apart, word, "compound", 0.9 if is_same else 0.7)
        else:  # "outset" is no "out set", so a word that nobody here uses needs more proof
            is_proven = word in usage.logged or uses >= _OFTEN or is_typed
            is_same = is_proven and (are_words or word not in dictionary)
        if uses and is_same:
            yield Candidate(word, apart, "compound", uses / (uses + 1))


def parts_of_compounds(usage: Usage, words: list[str]) -> Iterator[Candidate]:
    """Where a language writes "Klimaschutz", its documents also have "Schutz des Klimas"."""
    for word in filter(str.isalpha, words):
        if not (parts := split(word, usage.documents, usage.language)):
            continue
        if usage.likeness(word, apart := " ".join(parts)) > _LIKENESS / 2:  # unlike "Handschuh"
            yield Candidate(word, apart, "compound", _BY_PARTS)
            for typed in dict.fromkeys([apart, f"{word.removesuffix(parts[1])} {parts[1]}"]):
                yield Candidate(typed, word, "compound", 0.9)


def separated_verbs(usage: Usage, dictionary: Words) -> Iterator[Candidate]:
    """So that "stimmt zu" finds "zustimmen"."""
    found = ((word, Word(dictionary.headword(word), "verb")) for word in usage.index.words)
    for (particle, base), verb in separable_verbs(found, usage.language).items():
        for form in dictionary.forms.get(base, ()):
            if usage.documents(particle + form):  # so it is finite
                for whole in (verb, particle + form):
                    yield Candidate(f"{form} {particle}", whole, "compound", 0.9)
