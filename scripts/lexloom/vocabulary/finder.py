"""Finding the words of a sentence. Counting and sampling both go through here, so they agree."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import regex

from lexloom.corpus.passages import Tag
from lexloom.lexicon import lemmas
from lexloom.lexicon.parts_of_speech import FROM_UNIVERSAL, FUNCTION, NAME, TERM, Word

# Hyphenated words are one token, and so is "don't", lest it count for the noun "don".
TOKEN = regex.compile(r"(\w+(?:-\w+)*(?:['’]t\b)?)")
_CACHED_FORMS = 500_000


class Found(NamedTuple):
    """A sentence's words, each with its form and the offset where that starts."""

    words: list[Word]
    forms: list[str]
    starts: list[int]
    # Whether the first word has a capital that may mark either the sentence's start or a name.
    doubtful_opener: bool


class _Term(NamedTuple):
    """A listed entry cut around its last token, the only part that may be inflected."""

    spelling: str
    lead: int  # characters before the first token
    head: str
    last: str
    tail: str


class _Memo(dict[str, Word]):
    def __init__(self, lemmatise: lemmas.Lemmatiser) -> None:
        self._lemmatise = lemmatise

    def __missing__(self, form: str) -> Word:
        if len(self) > _CACHED_FORMS:
            self.clear()
        word = self[form] = self._lemmatise(form)
        return word


class WordFinder:
    def __init__(
        self, language: str, *, lemmatise: bool, wordnet: Path | None, listed: Iterable[str] = ()
    ) -> None:
        """With `wordnet`, untagged text is read by its sense counts. `listed` words always match."""
        self._language, self._use_lemmas = language, lemmatise
        self._wordnet = wordnet
        self._lemmatise: lemmas.Lemmatiser | None = None
        self._memo = _Memo(self._read_form)
        self._singles: dict[str, str] = {}
        self._terms: dict[str, list[_Term]] = defaultdict(list)
        for entry in sorted(listed, key=lambda entry: (-len(entry), entry)):
            parts = TOKEN.split(entry.lower())
            if len(parts) == 3 and not parts[0] and not parts[2]:
                self._singles.setdefault(entry.lower(), entry)
                self._singles[entry] = entry
            elif len(parts) > 1:
                term = _Term(entry, len(parts[0]), "".join(parts[:-2]), *parts[-2:])
                self._terms[parts[1]].append(term)

    def find(self, text: str, tags: list[Tag] | None) -> Found:
        if tags is None:
            found = self._find_untagged(text)
        else:
            forms = [text[start:end] for start, end, _, _ in tags]
            words = [self._read_tag(form, *tag[2:]) for form, tag in zip(forms, tags, strict=True)]
            found = Found(words, forms, [tag[0] for tag in tags], False)
        return self._join_terms(text, found) if self._terms else found

    def _find_untagged(self, text: str) -> Found:
        parts = TOKEN.split(text)
        forms = parts[1::2]
        words = list(map(self._memo.__getitem__, forms))
        doubtful = bool(words) and words[0].pos == NAME and forms[0][1:].islower()
        if doubtful:
            words[0] = self._memo[forms[0].lower()]
        return Found(words, forms, list(accumulate(map(len, parts)))[:-1:2], doubtful)

    def _read_form(self, form: str) -> Word:
        if self._lemmatise is None:  # not before it is needed: tagged text does without
            if self._wordnet:
                self._lemmatise = lemmas.by_wordnet(self._wordnet)
            elif self._use_lemmas:
                self._lemmatise = lemmas.by_dictionary(self._language)
            else:
                self._lemmatise = lemmas.unchanged(self._language)
        return self._as_listed(form, self._lemmatise(form))

    def _read_tag(self, form: str, lemma: str, pos: str) -> Word:
        spelling = lemmas.spell(lemma, self._language) if self._use_lemmas else form.lower()
        return self._as_listed(form, Word(spelling, FROM_UNIVERSAL.get(pos, FUNCTION)))

    def _as_listed(self, form: str, word: Word) -> Word:
        lemma = word.lemma if self._use_lemmas else form.lower()
        for key in (form, form.lower(), lemma, lemma.lower()):
            if key in self._singles:
                return Word(self._singles[key], word.pos)
        # Dictionaries do not know the plurals of a field's own words.
        if self._use_lemmas and self._language == "en" and lemma.endswith("s"):
            lemma = self._singles.get(lemma[:-1], lemma) if len(lemma) > 3 else lemma
        return Word(lemma, word.pos)

    def _join_terms(self, text: str, found: Found) -> Found:
        """Replace the tokens of each multi-word term, longest first, by the term."""
        if self._terms.keys().isdisjoint(map(str.lower, found.forms)):
            return found
        joined = Found([], [], [], found.doubtful_opener)
        covered = 0
        for index, start in enumerate(found.starts):
            if start < covered:
                continue
            word, form = found.words[index], found.forms[index]
            for term in self._terms.get(form.lower(), ()):
                if end := _match(term, text, found, index):
                    start -= term.lead
                    word, form, covered = Word(term.spelling, TERM), text[start:end], end
                    break
            joined.words.append(word)
            joined.forms.append(form)
            joined.starts.append(start)
        return joined


def _match(term: _Term, text: str, found: Found, index: int) -> int | None:
    """Where the term ends, if it starts at this token."""
    start = found.starts[index] - term.lead
    last_start = start + len(term.head)
    if start < 0 or text[start:last_start].lower() != term.head or last_start not in found.starts:
        return None
    last = found.starts.index(last_start)
    form = found.forms[last]
    end = last_start + len(form)
    is_last = term.last in (form.lower(), found.words[last].lemma.lower())
    return end + len(term.tail) if is_last and text.startswith(term.tail, end) else None
