"""What is known of a language's words without WordNet: their lemmas, and the common forms."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np
import simplemma
import wordfreq
from scipy import sparse

from lexloom.lexicon import casing, lemmas
from lexloom.lexicon.antonyms import is_negated

_COMMON, _KNOWN = 8000, 60_000  # of the language's forms


class WordForms:
    """It stands in for `Dictionary`, and ties no words."""

    def __init__(self, language: str) -> None:
        self._language, self.headword = language, cache(self._headword)
        is_listed = language in wordfreq.available_languages()
        listed = wordfreq.top_n_list(language, _KNOWN) if is_listed else []
        self.tagged = {x for x in listed[:_COMMON] if x.isalpha() and x in self}
        self.forms, self.parents = defaultdict(list), sparse.csr_array((1, 1), dtype=np.float32)
        for form in listed:
            if form.isalpha() and form in self:
                self.forms[self.headword(form)].append(form)

    def __contains__(self, word: object) -> bool:
        return lemmas.is_known(str(word), self._language)

    def _headword(self, word: str) -> str:
        if not (word.isalpha() and lemmas.has_dictionary(self._language)):
            return word
        return casing.lower(simplemma.lemmatize(word, self._language), self._language)

    def as_written(self, word: str) -> str:
        """A model that knows capitals needs those of German's nouns."""
        is_cased = self._language in lemmas.CAPITALISED_NOUNS and word.isalpha()
        lemma = simplemma.lemmatize(word, self._language) if is_cased else word
        return lemma if lemma.lower() == word else word

    def are_opposites(self, word: str, other: str) -> bool:
        return is_negated(word, other, self._language)

    def part_of_speech(self, word: str) -> None:
        return None

    def shares(self, words: Sequence[str]) -> sparse.csr_array:
        return sparse.csr_array((len(words), 1), dtype=np.float32)
