"""Finding the words of a sentence."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from itertools import accumulate, chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexloom.corpus.passages import Tag
from lexloom.lexicon import lemmas
from lexloom.lexicon.parts_of_speech import FROM_UNIVERSAL, FUNCTION, NAME, TERM, Word
from lexloom.vocabulary import tokens


class Reading(NamedTuple):
    """A form, and the word that it is taken for."""

    word: Word
    form: str
    doubtful: bool = False  # its capital may mark a name, or only the start of the sentence


class Found(NamedTuple):
    readings: list[int]  # indexes into the finder's `readings`
    starts: list[int]


class FoundInAll(NamedTuple):
    """The same for many sentences, end to end."""

    lengths: NDArray[np.int64]
    readings: NDArray[np.int64]
    starts: NDArray[np.int64]


class _Term(NamedTuple):
    """A listed entry cut around its last token, the only part that may be inflected."""

    spelling: str
    lead: int  # characters before the first token
    head: str
    last: str
    tail: str


class _Numbers(dict[Hashable, int]):
    """Reads each key once, and remembers the number of its reading."""

    def __init__(self, readings: list[Reading], read: Callable[[Any], Reading]) -> None:
        self._readings, self._read = readings, read

    def __missing__(self, key: Hashable) -> int:
        self._readings.append(self._read(key))
        number = self[key] = len(self._readings) - 1
        return number


class WordFinder:
    def __init__(
        self, language: str, *, lemmatise: bool, wordnet: Path | None, listed: Iterable[str] = ()
    ) -> None:
        """With `wordnet`, untagged text is read by its sense counts. `listed` words come first."""
        self._language, self._use_lemmas, self._wordnet = language, lemmatise, wordnet
        self.readings: list[Reading] = []
        self._forms = _Numbers(self.readings, self._read_form)
        self._openers = _Numbers(self.readings, self._read_opener)
        self._tagged = _Numbers(self.readings, self._read_tagged)
        self._joined = _Numbers(self.readings, lambda reading: reading)
        self._singles: dict[str, str] = {}
        self._terms: dict[str, list[_Term]] = defaultdict(list)
        for entry in sorted(listed, key=lambda entry: (-len(entry), entry)):
            parts = tokens.split(entry.lower())
            if len(parts) == 3 and not parts[0] and not parts[2]:
                if not entry.isupper():  # "WHO" is not "who"
                    self._singles.setdefault(entry.lower(), entry)
                self._singles[entry] = entry
            elif len(parts) > 1:
                term = _Term(entry, len(parts[0]), "".join(parts[:-2]), *parts[-2:])
                self._terms[parts[1]].append(term)

    def find(self, text: str, tags: list[Tag] | None) -> Found:
        if tags is None:
            parts = tokens.split(text)
            numbers = list(map(self._forms.__getitem__, parts[1::2]))
            if numbers:
                numbers[0] = self._openers[parts[1]]
            found = Found(numbers, list(accumulate(map(len, parts)))[:-1:2])
        else:
            numbers = [self._tagged[text[start:end], lemma, pos] for start, end, lemma, pos in tags]
            found = Found(numbers, [tag[0] for tag in tags])
        return self._join_terms(text, found) if self._terms else found

    def find_all(self, texts: Sequence[str], tags: Sequence[list[Tag] | None]) -> FoundInAll:
        if self._terms or any(own is not None for own in tags):
            found = list(map(self.find, texts, tags))
            columns = (np.fromiter(chain(*x), np.int64) for x in zip(*found, strict=True))
            return FoundInAll(np.array([len(x.starts) for x in found]), *columns)
        forms, lengths, indexes, starts = tokens.split_all(texts)
        numbers = np.fromiter(map(self._forms.__getitem__, forms), np.int64)[indexes]
        first = (np.cumsum(lengths) - lengths)[lengths > 0]
        numbers[first] = [self._openers[forms[index]] for index in indexes[first].tolist()]
        return FoundInAll(lengths, numbers, starts)

    @cached_property
    def _lemmatise(self) -> lemmas.Lemmatiser:
        if self._wordnet:
            return lemmas.by_wordnet(self._wordnet)
        return (lemmas.by_dictionary if self._use_lemmas else lemmas.unchanged)(self._language)

    def _read_form(self, form: str) -> Reading:
        return Reading(self._as_listed(form, self._lemmatise(form)), form)

    def _read_opener(self, form: str) -> Reading:
        reading = self._read_form(form)
        if reading.word.pos == NAME and form[1:].islower():
            return Reading(self._read_form(form.lower()).word, form, doubtful=True)
        return reading

    def _read_tagged(self, token: tuple[str, str, str]) -> Reading:
        form, lemma, pos = token
        word = Word(lemmas.spell(lemma, self._language), FROM_UNIVERSAL.get(pos, FUNCTION))
        return Reading(self._as_listed(form, word), form)

    def _as_listed(self, form: str, word: Word) -> Word:
        if self._use_lemmas and not self._singles:
            return word
        lemma = word.lemma if self._use_lemmas else form.lower()
        for key in (form, form.lower(), lemma, lemma.lower()):
            if key in self._singles:
                return Word(self._singles[key], word.pos)
        # Dictionaries do not know the plurals of a field's own words.
        if self._singles and self._use_lemmas and self._language == "en" and form.endswith("s"):
            singular = self._singles.get(form[:-1]) or self._singles.get(form[:-1].lower())
            if singular and (singular.isupper() or not lemmas.is_english(form.lower())):
                return Word(singular, word.pos)
        return Word(lemma, word.pos)

    def _join_terms(self, text: str, found: Found) -> Found:
        """Replace the tokens of each multi-word term, longest first, by the term."""
        joined = Found([], [])
        covered = 0
        for number, start in zip(*found, strict=True):
            if start < covered:
                continue
            for term in self._terms.get(self.readings[number].form.lower(), ()):
                if end := self._match(term, text, start - term.lead, found):
                    start, covered = start - term.lead, end
                    number = self._joined[Reading(Word(term.spelling, TERM), text[start:end])]
                    break
            joined.readings.append(number)
            joined.starts.append(start)
        return joined

    def _match(self, term: _Term, text: str, start: int, found: Found) -> int | None:
        """Where the term ends, if it starts here."""
        last = start + len(term.head)
        if start < 0 or text[start:last].lower() != term.head or last not in found.starts:
            return None
        word, form, _ = self.readings[found.readings[found.starts.index(last)]]
        end = last + len(form)
        is_last = term.last in (form.lower(), word.lemma.lower())
        return end + len(term.tail) if is_last and text.startswith(term.tail, end) else None
