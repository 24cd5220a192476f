"""Turning WordNet's database into the small tables that later stages load at once."""

import io
import warnings
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from nltk.corpus.reader.wordnet import WordNetCorpusReader
from nltk.data import PathPointer

from lexloom.lexicon import wordnet
from lexloom.lexicon.parts_of_speech import BY_LETTER, MINOR, Word
from lexloom.lexicon.wordnet_source import Database

_EXCEPTION_FILES = {"noun": "noun", "verb": "verb", "adjective": "adj", "adverb": "adv"}
_LEXICOGRAPHER_FILES = 45
# One inflected form takes about this share of its lemma's uses. So "building" (a noun 52 times)
# stays a noun beside "build" (a verb 139 times), and "years" goes to "year". Comparatives are
# rarer: "owner" is not "more own".
_INFLECTED_SHARE = {"noun": 0.25, "verb": 0.25, "adjective": 0.02, "adverb": 0.02}
_UNSEEN_SENSE = 0.1


class _NoRoot(PathPointer):  # type: ignore[misc]
    """NLTK wants a root, but `Reader.open` never goes through it."""

    open = file_size = join = None


class Reader(WordNetCorpusReader):  # type: ignore[misc]
    """NLTK's parser over any folder, without its data path or multilingual tables."""

    def __init__(self, database: Database) -> None:
        self._database = database
        with warnings.catch_warnings(action="ignore"):
            super().__init__(_NoRoot(), None)

    def open(self, file: str) -> io.StringIO:
        if file == "lexnames":  # Debian's copy has none, and we do not use the names
            return io.StringIO("".join(f"{n} lex{n} 0\n" for n in range(_LEXICOGRAPHER_FILES)))
        return io.StringIO((self._database / file).read_text(encoding="latin-1"))

    def map_wn(self, version: str = "wordnet") -> None:
        return None

    def tagged_uses(self) -> dict[str, int]:
        """By sense key."""
        return {key: int(count) for key, _, count in map(str.split, self.open("cntlist.rev"))}

    _uses = cached_property(tagged_uses)

    def uses(self, lemma: Any) -> int:
        """Of one sense of a word, in WordNet's tagged texts."""
        return self._uses.get(lemma.key(), 0)


def write_tables(database: Database, folder: Path) -> None:
    reader = Reader(database)
    weights: dict[Word, float] = defaultdict(float)
    senses = []
    antonyms: set[tuple[str, str]] = set()
    for letter, pos in BY_LETTER.items():
        for synset in reader.all_synsets(letter):
            broader = sorted(f"{letter}{parent.offset()}" for parent in synset.hypernyms())
            for lemma in synset.lemmas():
                name = wordnet.spelling(lemma)
                sense = {"lemma": name, "pos": pos, "synset": f"{letter}{synset.offset()}"}
                senses.append(sense | {"uses": reader.uses(lemma), "broader": broader})
                antonyms.update((name, wordnet.spelling(other)) for other in lemma.antonyms())
                if name.islower():
                    weights[Word(name, pos)] += reader.uses(lemma) + _UNSEEN_SENSE
    forms = [
        {"form": form, **word._asdict()} for form, word in _read_forms(reader, weights).items()
    ]
    pairs = [{"word": word, "antonym": antonym} for word, antonym in sorted(antonyms)]
    tables = {wordnet.SENSES: senses, wordnet.FORMS: forms, wordnet.ANTONYMS: pairs}
    for name, rows in tables.items():
        pq.write_table(pa.Table.from_pylist(rows), folder / name)


def _read_forms(reader: Reader, weights: dict[Word, float]) -> dict[str, Word]:
    """Each form's likeliest lemma and part of speech, by WordNet's sense counts."""
    readings: dict[str, list[tuple[float, Word]]] = defaultdict(list)
    for word, weight in weights.items():
        readings[word.lemma].append((weight, word))
    for form, word in _inflections(reader, weights):
        if form != word.lemma:
            readings[form].append((weights[word] * _INFLECTED_SHARE[word.pos], word))
    # Nouns come first in `weights`, so they win ties.
    best = {form: max(found, key=lambda pair: pair[0])[1] for form, found in readings.items()}
    # A lemma keeps to the part of speech of its bare form, unless that is another's: "rose".
    pos_of = {word.lemma: word.pos for form, word in best.items() if form == word.lemma}
    return {
        form: word if pos_of.get(word.lemma, word.pos) == word.pos else Word(word.lemma, MINOR)
        for form, word in sorted(best.items())
        if " " not in form
    }


def _inflections(reader: Reader, words: dict[Word, float]) -> Iterator[tuple[str, Word]]:
    irregular = [
        (form, Word(lemma, pos))
        for pos, file in _EXCEPTION_FILES.items()
        for form, *lemmas in map(str.split, reader.open(f"{file}.exc"))
        for lemma in lemmas
        if Word(lemma, pos) in words
    ]
    yield from irregular
    has_irregular = {word for _, word in irregular}
    for word in words:
        for form in _regular_forms(*word) if len(word.lemma) > 1 else ():
            # "learned" stands beside "learnt", but "seed" is no past of "see".
            if not (form.endswith("ed") and word in has_irregular and Word(form, "noun") in words):
                yield form, word


def _regular_forms(lemma: str, pos: str) -> list[str]:
    """Spelling rules run forwards: WordNet's own run backwards, and read "planes" as "plan"."""
    after_consonant = lemma[-2] not in "aeiou"
    y_to_i = lemma[:-1] + "i" if lemma.endswith("y") and after_consonant else None
    before_e = y_to_i or lemma.removesuffix("e")
    with_s = [lemma + "s"]
    if y_to_i or lemma.endswith(("s", "x", "z", "sh")):
        with_s = [before_e + "es"]
    elif lemma.endswith(("ch", "o")):
        with_s.append(lemma + "es")
    if pos == "noun":
        return [*with_s, lemma[:-3] + "men"] if lemma.endswith("man") else with_s
    # "hop" doubles its consonant, and the exception files list such forms: "hoped" is not one.
    vowels = "".join("v" if letter in "aeiouy" else "c" for letter in lemma)
    if vowels.endswith("cvc") and vowels.count("v") == 1 and lemma[-1] not in "wx":
        return with_s if pos == "verb" else []
    if pos == "verb":
        drops_e = lemma.endswith("e") and not lemma.endswith(("ee", "oe", "ye"))
        return [*with_s, before_e + "ed", (lemma[:-1] if drops_e else lemma) + "ing"]
    return [before_e + "er", before_e + "est"] if pos == "adjective" else []
