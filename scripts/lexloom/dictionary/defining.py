"""A dictionary's senses for one use of a word, with no run."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, product

import numpy as np
from scipy.special import softmax

from lexloom.contexts.marking import Marked
from lexloom.dictionary.linking import Embed, Linker, Listed
from lexloom.dictionary.senses import Dictionary, Sense
from lexloom.lexicon import english, lemmas
from lexloom.lexicon.parts_of_speech import CONTENT
from lexloom.vectors.table import Matrix

_AT_ONCE, _MOST_READINGS = 2000, 64


def define(
    uses: Sequence[Marked], dictionary: Dictionary, linker: Linker, embed: Embed, language: str
) -> Iterator[list[tuple[Sense, float]]]:
    """Each use's senses with their chances, the likeliest first."""
    known: dict[str, list[Listed]] = {}
    for first in range(0, len(uses), _AT_ONCE):
        for use, vector in zip(batch := uses[first : first + _AT_ONCE], embed(batch), strict=True):
            if use.word not in known:
                groups = _by_part_of_speech(use.word, dictionary, language)
                known[use.word] = [linker.listed(senses, embed) for senses in groups]
            yield _ranked(vector[None], known[use.word], linker) if known[use.word] else []


def _by_part_of_speech(form: str, dictionary: Dictionary, language: str) -> list[list[Sense]]:
    """The senses of all the words that it can be a form of."""
    readings = product(*(_lemmas(word, language) for word in form.split()))
    groups = defaultdict[str, dict[tuple[str, str], Sense]](dict)
    for words in islice(readings, _MOST_READINGS):
        lemma, kinds = " ".join(x for x, _ in words), {pos for _, pos in words if pos}
        for sense in dictionary.senses(lemma):
            if not kinds or sense.pos in kinds or sense.pos not in CONTENT:
                groups[sense.pos][sense.word, sense.id] = sense
    return [list(senses.values()) for senses in groups.values()]


def _lemmas(form: str, language: str) -> list[tuple[str, str | None]]:
    """Each with the part of speech in which it has this form, where that is known."""
    found: list[tuple[str, str | None]] = [(form, None), (form.lower(), None)]
    if language == "en" and (known := english.readings(form.lower())):
        pos_of = dict(zip(english.KINDS, CONTENT, strict=True))
        found += [
            (x, pos_of.get(kind, "verb"))
            for kind in known
            for x in known[kind]
            if x != form.lower()
        ]
    elif lemmas.has_dictionary(language):
        found.append((lemmas.by_dictionary(language)(form).lemma, None))
    return list(dict.fromkeys(found))


def sense_chances(uses: Matrix, groups: Sequence[Listed], linker: Linker) -> Matrix:
    """Uses × the senses of each part of speech in turn."""
    by_pos = dict(zip(CONTENT, linker.parts_of_speech(uses).T, strict=True))
    shares = softmax([by_pos.get(x.senses[0].pos, 0) + linker.fit(x, uses) for x in groups], 0)
    parts = zip(groups, shares, strict=True)
    return np.hstack([share[:, None] * linker.chances(listed, uses) for listed, share in parts])


def _ranked(use: Matrix, groups: list[Listed], linker: Linker) -> list[tuple[Sense, float]]:
    senses = (sense for listed in groups for sense in listed.senses)
    found = zip(senses, sense_chances(use, groups, linker)[0].tolist(), strict=True)
    return sorted(found, key=lambda pair: -pair[1])
