"""Finding the words of a sentence."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import chain, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexloom.corpus.passages import Tag
from lexloom.files.hashes import digest
from lexloom.lexicon import capitals, casing, lemmas
from lexloom.lexicon.parts_of_speech import FROM_UNIVERSAL, FUNCTION, NAME, TERM, UNKNOWN, Word
from lexloom.vocabulary import headings, homographs, tokens


class Reading(NamedTuple):
    """A form, and the word that it is taken for."""

    word: Word
    form: str
    doubtful: bool = False  # its capital may mark a name, or only a heading or a sentence's start


class Found(NamedTuple):
    readings: list[int]  # indexes into the finder's `readings`
    starts: list[int]


class FoundInAll(NamedTuple):
    """The same for many sentences, end to end."""

    lengths: NDArray[np.int64]
    readings: NDArray[np.int64]
    starts: NDArray[np.int64]

    def each(self) -> Iterator[Found]:
        readings, starts = self.readings.tolist(), self.starts.tolist()
        for first, last in pairwise([0, *np.cumsum(self.lengths).tolist()]):
            yield Found(readings[first:last], starts[first:last])


def _end_to_end(found: Sequence[Found]) -> FoundInAll:
    columns = (np.fromiter(chain(*x), np.int64) for x in zip(*found, strict=True))
    return FoundInAll(np.array([len(x.starts) for x in found]), *columns)


class _Term(NamedTuple):
    """A listed entry cut around its last token, the only part that may be inflected."""

    spelling: str
    lead: int  # characters before the first token
    head: str
    last: str
    tail: str
    exact: list[str]  # its words whose capitals count: "IT department"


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
        self,
        language: str,
        *,
        lemmatise: bool,
        wordnet: Path | None,
        listed: Iterable[str] = (),
        exact: Collection[str] = (),
    ) -> None:
        """With `wordnet`, untagged text is read by its sense counts.

        `listed` words come first. They match in any case, unless all in capitals or in `exact`.
        """
        self._language, self._use_lemmas, self._wordnet = language, lemmatise, wordnet
        self._lower = partial(casing.lower, language=language)
        listed = sorted(listed, key=lambda entry: (-len(entry), entry))
        self.listing = digest([listed, sorted(exact)])
        self.readings: list[Reading] = []
        self._untagged = _Numbers(self.readings, self._read_untagged)
        self._tagged = _Numbers(self.readings, self._read_tagged)
        self._joined = _Numbers(self.readings, lambda reading: reading)
        self._singles: dict[str, str] = {}
        self._terms: dict[str, list[_Term]] = defaultdict(list)
        for entry in listed:
            parts = list(map(self._lower, tokens.split(entry, language)))
            if len(parts) == 3 and not parts[0] and not parts[2]:
                is_abbreviation = entry.isupper() and not tokens.has_sign(entry)
                if not is_abbreviation and entry not in exact:  # "WHO" is not "who"
                    self._singles.setdefault(self._lower(entry), entry)
                self._singles[entry] = entry
            elif len(parts) > 1:
                words = tokens.split(capitals.without_shouting(entry, language), language)[1::2]
                own = [x for x in words if capitals.kept_apart(x, language)]
                term = _Term(entry, len(parts[0]), "".join(parts[:-2]), parts[-2], parts[-1], own)
                self._terms[parts[1]].append(term)

    def find(self, text: str, tags: list[Tag] | None) -> Found:
        if tags is None:
            return next(self._find_untagged([text]).each())
        text = text if self._wordnet else capitals.without_shouting(text, self._language)
        numbers = [self._tagged[text[start:end], lemma, pos] for start, end, lemma, pos in tags]
        found = Found(numbers, [tag[0] for tag in tags])
        return self._join_terms(text, found) if self._terms else found

    def find_all(self, texts: Sequence[str], tags: Sequence[list[Tag] | None]) -> FoundInAll:
        found = self._find_untagged([x for x, y in zip(texts, tags, strict=True) if y is None])
        if len(found.lengths) == len(texts):
            return found
        untagged, pairs = found.each(), zip(texts, tags, strict=True)
        return _end_to_end([next(untagged) if y is None else self.find(x, y) for x, y in pairs])

    def _find_untagged(self, texts: Sequence[str]) -> FoundInAll:
        forms, lengths, indexes, starts = split = tokens.split_all(texts, self._language)
        is_english = self._language == "en" and (self._use_lemmas or self._wordnet)
        roles = homographs.roles(split) if is_english else 0
        shape = (len(forms), len(headings.CASES), len(homographs.ROLES))
        codes = np.ravel_multi_index((indexes, headings.cases(split, self._language), roles), shape)
        number_of = np.zeros(np.prod(shape), np.int32)
        number_of[codes] = 1
        used = np.flatnonzero(number_of)
        places, *readings = (x.tolist() for x in np.unravel_index(used, shape))
        keys = zip(map(forms.__getitem__, places), *readings, strict=True)
        number_of[used] = list(map(self._untagged.__getitem__, keys))
        found = FoundInAll(lengths, number_of[codes].astype(np.int64), starts)
        if not self._terms:
            return found
        opens_term = np.array([self._lower(form) in self._terms for form in forms], bool)[indexes]
        return self._join_all_terms(texts, found, opens_term)

    def _join_all_terms(
        self, texts: Sequence[str], found: FoundInAll, opens_term: NDArray[np.bool_]
    ) -> FoundInAll:
        """Only the sentences in which a term may start are gone through one by one."""
        owner = np.repeat(np.arange(len(texts)), found.lengths)
        rows, bounds = np.unique(owner[opens_term]), np.cumsum([0, *found.lengths])
        if not len(rows):
            return found
        parts = ((row, slice(bounds[row], bounds[row + 1])) for row in rows.tolist())
        joined = _end_to_end(
            [
                self._join_terms(texts[row], Found(*(x[own].tolist() for x in found[1:])))
                for row, own in parts
            ]
        )
        stays, lengths = ~np.isin(owner, rows), found.lengths.copy()
        lengths[rows] = joined.lengths
        order = np.argsort(np.append(owner[stays], rows.repeat(joined.lengths)), kind="stable")
        columns = (
            np.append(x[stays], y)[order] for x, y in zip(found[1:], joined[1:], strict=True)
        )
        return FoundInAll(lengths, *columns)

    @cached_property
    def _lemmatise(self) -> lemmas.Lemmatiser:
        if self._wordnet:
            return lemmas.by_wordnet(self._wordnet)
        return (lemmas.by_dictionary if self._use_lemmas else lemmas.unchanged)(self._language)

    def _kept_apart(self, form: str) -> str | None:
        """With WordNet, capitals make a name anyway."""
        return None if self._wordnet else capitals.kept_apart(form, self._language)

    def _read_untagged(self, token: tuple[str, int, int]) -> Reading:
        form, case, role = token
        if case == headings.SHOUTED:
            lower = self._lower(form)
            is_listed = form in self._singles and not capitals.kept_apart(form, self._language)
            word = self._read_form(form if is_listed else lower, role)
            return Reading(word, lower if len(lower) == len(form) else form, doubtful=True)
        word = self._read_form(form, role)
        if case == headings.CAPITALISED and word.pos == NAME:
            return Reading(self._read_form(self._lower(form), role), form, doubtful=True)
        return Reading(word, form)

    def _read_form(self, form: str, role: int) -> Word:
        if abbreviation := self._kept_apart(form):
            word = Word(abbreviation, UNKNOWN)
        elif tokens.has_sign(form):
            word = Word(self._lower(form), UNKNOWN)
        else:
            word = self._lemmatise(form, homographs.word(form, role))
        return self._as_listed(form, word)

    def _read_tagged(self, token: tuple[str, str, str]) -> Reading:
        form, lemma, pos = token
        lemma = self._kept_apart(form) or lemmas.spell(lemma, self._language)
        word = Word(lemma, FROM_UNIVERSAL.get(pos, FUNCTION))
        return Reading(self._as_listed(form, word), form)

    def _as_listed(self, form: str, word: Word) -> Word:
        if self._use_lemmas and not self._singles:
            return word
        lemma = (
            word.lemma
            if self._use_lemmas
            else form
            if self._kept_apart(form)
            else self._lower(form)
        )
        for key in (form, self._lower(form), lemma, self._lower(lemma)):
            if key in self._singles:
                return Word(self._singles[key], word.pos)
        # Dictionaries do not know the plurals of a field's own words.
        if self._singles and self._use_lemmas and self._language == "en" and form.endswith("s"):
            singular = self._singles.get(form[:-1]) or self._singles.get(self._lower(form[:-1]))
            if singular and (singular.isupper() or not lemmas.is_english(self._lower(form))):
                return Word(singular, word.pos)
        return Word(lemma, word.pos)

    def _join_terms(self, text: str, found: Found) -> Found:
        """Replace the tokens of each multi-word term, longest first, by the term."""
        matches = [
            (-term.spelling.count(" "), start - term.lead, -end, term.spelling)
            for number, start in zip(*found, strict=True)
            for term in self._terms.get(self._lower(self.readings[number].form), ())
            if (end := self._match(term, text, start - term.lead, found))
        ]
        if not matches:
            return found
        numbers = dict(zip(found.starts, found.readings, strict=True))
        taken: set[int] = set()
        # Of "trait locus" and "trait loci", the one that is written here comes first.
        matches.sort(key=lambda x: (*x[:3], self._lower(text[x[1] : -x[2]]) != self._lower(x[3])))
        for _, start, minus_end, spelling in matches:
            if taken.isdisjoint(span := range(start, -minus_end)):
                taken.update(span)
                for place in span:
                    numbers.pop(place, None)
                numbers[start] = self._joined[Reading(Word(spelling, TERM), text[start:-minus_end])]
        starts = sorted(numbers)
        return Found([numbers[start] for start in starts], starts)

    def _match(self, term: _Term, text: str, start: int, found: Found) -> int | None:
        """Where the term ends, if it starts here."""
        last = start + len(term.head)
        if start < 0 or self._lower(text[start:last]) != term.head or last not in found.starts:
            return None
        word, form, _ = self.readings[found.readings[found.starts.index(last)]]
        end = last + len(form)
        is_last = term.last in (self._lower(form), self._lower(word.lemma))
        is_whole = text.startswith(term.tail, end) and all(x in text[start:end] for x in term.exact)
        return end + len(term.tail) if is_last and is_whole else None
