"""Finding the words of a sentence."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, partial
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexloom.corpus.passages import Tag
from lexloom.files.hashes import digest, text_id
from lexloom.lexicon import capitals, casing, function_words, lemmas
from lexloom.lexicon.parts_of_speech import (
    FROM_UNIVERSAL,
    FUNCTION,
    MINOR,
    NAME,
    SYMBOL,
    TERM,
    UNKNOWN,
    Word,
)
from lexloom.lexicon.segmenting import UNSPACED
from lexloom.vocabulary import headings, homographs, particles, tokens
from lexloom.vocabulary.lemma_table import LemmaTable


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
    readings = np.fromiter(chain(*(x.readings for x in found)), np.int64)
    starts = np.fromiter(chain(*(x.starts for x in found)), np.int64)
    return FoundInAll(np.array([len(x.starts) for x in found], np.int64), readings, starts)


class _Term(NamedTuple):
    """A listed entry cut around its last token, the only part that may be inflected."""

    spelling: str
    lead: int  # characters before the first token
    head: str
    last: str
    tail: str
    exact: list[str]  # its words whose capitals count: "IT department"


class WordFinder:
    def __init__(
        self,
        language: str,
        *,
        lemmatise: bool,
        wordnet: Path | None,
        listed: Iterable[str] = (),
        exact: Collection[str] = (),
        chosen: LemmaTable | None = None,
    ) -> None:
        """With `wordnet`, untagged text is read by its sense counts.

        `listed` words come first. They match in any case, unless all in capitals or in `exact`.
        The lemmas that were `chosen` for the corpus come before the dictionary's.
        """
        self.language, self._use_lemmas, self._wordnet = language, lemmatise, wordnet
        self._lower = partial(casing.lower, language=language)
        self._chosen = chosen or {}
        by_form = ((form, word) for (form, _), word in self._chosen.items())
        self._separable = particles.separable_verbs(by_form, language)
        listed = sorted(listed, key=lambda entry: (-len(entry), entry))
        self.listing: dict[str, int] = {}  # for each entry, its first token; both are hashed
        self.readings: list[Reading] = []
        self.number_of = cache(self._new_number)
        self._untagged = cache(lambda *token: self._new_number(self._read_untagged(*token)))
        self._tagged = cache(lambda *token: self._new_number(self._read_tagged(*token)))
        self._singles: dict[str, str] = {}
        self._terms: dict[str, list[_Term]] = defaultdict(list)
        for entry in listed:
            parts = list(map(self._lower, tokens.split(entry, language)))
            self.listing[digest([entry, entry in exact])] = text_id("".join(parts[1:2]))
            if len(parts) == 3 and not parts[0] and not parts[2]:
                is_abbreviation = entry.isupper() and not tokens.has_sign(entry)
                if not is_abbreviation and entry not in exact:  # "WHO" is not "who"
                    self._singles.setdefault(self._lower(entry), entry)
                self._singles[entry] = entry
            elif len(parts) > 1:
                words = tokens.split(capitals.without_shouting(entry, language), language)[1::2]
                apart = [x for x in words if capitals.kept_apart(x, language)]
                term = _Term(entry, len(parts[0]), "".join(parts[:-2]), parts[-2], parts[-1], apart)
                self._terms[parts[1]].append(term)
        self._terms_opened_by = cache(
            lambda number: self._terms.get(self._lower(self.readings[number].form), ())
        )

    def _new_number(self, reading: Reading) -> int:
        self.readings.append(reading)
        return len(self.readings) - 1

    def may_differ(self, listing: Mapping[str, int]) -> Callable[[Reading], bool]:
        """Whether a reading by a finder with that `listing` puts its sentence in doubt."""
        changed = {first for _, first in listing.items() ^ self.listing.items()}

        def is_touched(reading: Reading) -> bool:
            (lemma, pos), form, _ = reading
            words = tokens.split(f"{form} {lemma}", self.language)[1::2] if pos == TERM else [form]
            plurals = [x for word in words for x in {word, self._lower(word)} if x.endswith("s")]
            words += [x[:-1] for x in plurals]
            if pos == TERM or lemma in self._singles:  # the list may hide a dictionary's lemma
                words += [self._lemmatise(x, None).lemma for x in plurals]
            return any(text_id(self._lower(x)) in changed for x in {lemma, *words})

        return is_touched if changed else lambda reading: False

    def find(self, text: str, tags: list[Tag] | None) -> Found:
        if tags is None:
            return next(self.find_all([text], [None]).each())
        text = text if self._wordnet else capitals.without_shouting(text, self.language)
        numbers = [self._tagged(text[start:end], lemma, pos) for start, end, lemma, pos in tags]
        return self._join_terms(text, Found(numbers, [tag[0] for tag in tags]))

    def find_all(self, texts: Sequence[str], tags: Sequence[list[Tag] | None]) -> FoundInAll:
        plain = [x for x, y in zip(texts, tags, strict=True) if y is None]
        found = self._find_untagged(plain)
        if len(plain) == len(texts) and not self._terms:
            return found
        untagged = (self._join_terms(*pair) for pair in zip(plain, found.each(), strict=True))
        pairs = zip(texts, tags, strict=True)
        return _end_to_end([next(untagged) if y is None else self.find(x, y) for x, y in pairs])

    def _find_untagged(self, texts: Sequence[str]) -> FoundInAll:
        forms, lengths, indexes, starts = split = tokens.split_all(texts, self.language)
        is_english = self.language == "en" and (self._use_lemmas or self._wordnet)
        roles = homographs.roles(split) if is_english else 0
        shape = (len(forms), len(headings.CASES), len(homographs.ROLES))
        codes = np.ravel_multi_index((indexes, headings.cases(split, self.language), roles), shape)
        number_of = np.bincount(codes)
        used = np.flatnonzero(number_of)
        places, *readings = (x.tolist() for x in np.unravel_index(used, shape))
        number_of[used] = list(map(self._untagged, map(forms.__getitem__, places), *readings))
        numbers = number_of[codes]
        if self._separable:
            self._join_particles(split, numbers)
        return FoundInAll(lengths, numbers, starts)

    def _join_particles(self, split: tokens.Tokens, numbers: NDArray[np.int64]) -> None:
        """Such a use counts for an entry, but a window round it would not show its verb."""
        found = np.array([x.word.lemma for x in self.readings], object)[numbers].tolist()
        for first, last, verb in particles.separated(split, found, self._separable):
            form, particle = (split.forms[split.indexes[place]] for place in (first, last))
            word = self._as_listed(verb, Word(verb, MINOR))
            numbers[first] = self.number_of(Reading(word, form))
            numbers[last] = self.number_of(Reading(Word(particle, FUNCTION), particle))

    @cached_property
    def _lemmatise(self) -> lemmas.Lemmatiser:
        if self._wordnet:
            return lemmas.by_wordnet(self._wordnet)
        is_inflected = self._use_lemmas and self.language not in UNSPACED
        return (lemmas.by_dictionary if is_inflected else lemmas.unchanged)(self.language)

    def _kept_apart(self, form: str) -> str | None:
        """With WordNet, capitals make a name anyway."""
        return None if self._wordnet else capitals.kept_apart(form, self.language)

    def _read_untagged(self, form: str, case: int, role: int) -> Reading:
        word = self._chosen.get((form, case != headings.MEANT))
        is_short_form = case != headings.SHOUTED and word and self._kept_apart(form)
        if word and not (is_short_form or tokens.has_sign(form)):
            return Reading(self._as_listed(form, word), form)
        if case == headings.SHOUTED:
            lower = self._lower(form)
            is_listed = form in self._singles and not capitals.kept_apart(form, self.language)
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

    def _read_tagged(self, form: str, lemma: str, pos: str) -> Reading:
        kind = FROM_UNIVERSAL.get(pos, FUNCTION)
        lemma = self._kept_apart(form) or lemmas.spell(lemma, self.language, kind)
        if not any(map(str.isalpha, form)):
            kind = SYMBOL
        elif self.language != "en" and kind in ("adverb", UNKNOWN):  # as taggers call "auch"
            kind = FUNCTION if lemma in function_words.of(self.language) else kind
        return Reading(self._as_listed(form, Word(lemma, kind)), form)

    def _as_listed(self, form: str, word: Word) -> Word:
        lemma = word.lemma
        if not self._use_lemmas:
            lemma = form if self._kept_apart(form) else self._lower(form)
        for key in (form, self._lower(form), lemma, self._lower(lemma)):
            if key in self._singles:
                return Word(self._singles[key], word.pos)
        # Dictionaries do not know the plurals of a field's own words.
        if self._singles and self._use_lemmas and self.language == "en" and form.endswith("s"):
            singular = self._singles.get(form[:-1]) or self._singles.get(self._lower(form[:-1]))
            if singular and (singular.isupper() or not lemmas.is_known(self._lower(form), "en")):
                return Word(singular, word.pos)
        return Word(lemma, word.pos)

    def _join_terms(self, text: str, found: Found) -> Found:
        """Replace the tokens of each multi-word term, longest first, by the term."""
        matches = [
            (term.spelling, start - term.lead, end)
            for number, start in zip(*found, strict=True)
            for term in self._terms_opened_by(number)
            if (end := self._match(term, text, start - term.lead, found))
        ]
        if not matches:
            return found

        def precedence(match: tuple[str, int, int]) -> tuple[int, ...]:
            """Of "trait locus" and "trait loci", the one that is written here comes first."""
            term, start, end = match
            return -term.count(" "), start, -end, self._lower(text[start:end]) != self._lower(term)

        numbers, taken = dict(zip(found.starts, found.readings, strict=True)), set[int]()
        for term, start, end in sorted(matches, key=precedence):
            if taken.isdisjoint(span := range(start, end)):
                taken.update(span)
                numbers = {place: x for place, x in numbers.items() if place not in span}
                numbers[start] = self.number_of(Reading(Word(term, TERM), text[start:end]))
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
