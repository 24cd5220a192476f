"""What WordNet says of words: their forms, and their ties, by how common the tied senses are."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy import sparse

from lexloom.lexicon import english, wordnet
from lexloom.lexicon.antonyms import is_negated
from lexloom.lexicon.parts_of_speech import MINOR
from lexloom.search.analysis import analyser
from lexloom.search.candidates.word_forms import WordForms
from lexloom.search.index import incidence


class Dictionary:
    def __init__(self, folder: Path) -> None:
        self._readings, senses = wordnet.forms(folder), wordnet.senses(folder)
        self._senses, synsets = defaultdict(list), dict[str, int]()
        self.tagged, parents = set[str](), dict[int, list[str]]()
        for lemma, synset, uses, broader in senses:
            number = synsets.setdefault(synset, len(synsets))
            self._senses[typed := analyser("en").as_typed(lemma)].append((number, uses + 0.5))
            parents[number] = broader
            if uses:
                self.tagged.add(typed)
        self.parents = incidence(
            [[synsets[x] for x in row] for row in parents.values()], len(synsets)
        )
        self._antonyms = set(wordnet.antonyms(folder))
        self.forms = defaultdict(list)
        for form, (_, pos) in self._readings.items():
            # WordNet's forms are made by rule, so they hold "woodener" and "berrying".
            is_usual = pos == "noun" or (pos == "verb" and english.is_word(form))
            if form.isalpha() and (is_usual or form == self.headword(form)):
                self.forms[self.headword(form)].append(form)

    def __contains__(self, word: object) -> bool:
        return word in self._senses or word in self._readings or english.is_word(str(word))

    def headword(self, word: str) -> str:
        """The word that it is a form of. "Left", "dimmer" and "fired" are words of their own."""
        (lemma, pos), stem = self._readings.get(word, (word, None)), analyser("en").stem
        return (
            word if pos == MINOR or (word in self._senses and stem(word) != stem(lemma)) else lemma
        )

    def as_written(self, word: str) -> str:
        return word

    def are_opposites(self, word: str, other: str) -> bool:
        is_privative = f"{word}less" == other or f"{other}less" == word
        return (word, other) in self._antonyms or is_privative or is_negated(word, other, "en")

    def part_of_speech(self, word: str) -> str | None:
        return self._readings[word].pos if word in self._readings else None

    def shares(self, words: Sequence[str]) -> sparse.csr_array:
        """Words × synsets: the share of each word's uses that has each meaning."""
        senses = [self._senses.get(self.headword(word), []) for word in words]
        shares = [uses / sum(x[1] for x in row) for row in senses for _, uses in row]
        cells = shares, [x for row in senses for x, _ in row], np.cumsum([0, *map(len, senses)])
        return sparse.csr_array(cells, shape=(len(words), self.parents.shape[0]), dtype=np.float32)


Words = Dictionary | WordForms
