"""Looking words up in a finished run."""

import os
import unicodedata
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property

from lexloom.files.errors import LexloomError
from lexloom.thesaurus.published import LEFT_OUT, Published
from lexloom.workflow.published import WORDS


@dataclass(frozen=True)
class Example:
    """A sentence from the corpus; `text[start:end]` is the word."""

    text: str
    start: int
    end: int
    document: str


@dataclass(frozen=True)
class Entry:
    word: str
    pos: str
    frequency: int
    forms: list[str]
    examples: list[Example]


@dataclass(frozen=True)
class Neighbour:
    word: str
    score: float
    frequency: int
    gold: bool  # whether the run's gold standard has it as a synonym
    variant: str | None  # 'inflection' or 'spelling', if it is really the same word


class Thesaurus:
    """The thesaurus under `results`, by the method `best` unless another is named."""

    def __init__(
        self, results: str | os.PathLike[str] = "results", method: str | None = None
    ) -> None:
        self._results = results
        self._open(method)

    def _open(self, method: str | None) -> None:
        self._run = Published(self._results)
        self.method = self._run.choose_method(method)
        self._frequency: dict[str, int] = self._run.column("frequency")
        vars(self).pop("_lemmas", None)

    @property
    def words(self) -> list[str]:
        return list(self._frequency)

    def __contains__(self, word: str) -> bool:
        return self._lemma(word) is not None

    def entry(self, word: str) -> Entry:
        """What is known of a word. An inflected form finds its lemma."""
        (row,) = self._run.rows_of(WORDS, self._find(word))
        examples = [Example(**example) for example in row["examples"]]
        return Entry(row["word"], row["pos"], row["frequency"], row["forms"], examples)

    def neighbours(
        self, word: str, top: int = 10, *, hide_variants: bool = False
    ) -> list[Neighbour]:
        """The closest words, best first. An inflected form finds its lemma."""
        if top < 1:
            raise LexloomError(f"Ask for at least one neighbour, not {top}.")
        lemma = self._find(word)
        (own,) = self._run.rows_of(WORDS, lemma)
        variants = dict(own["variants"])
        found = [
            Neighbour(
                other, row["score"], self._frequency[other], other in own["synonyms"], variant
            )
            for row in self._run.rows_of(f"{self.method}/neighbours.parquet", lemma)
            if not (variant := variants.get(other := row["neighbour"])) or not hide_variants
        ]
        return found[:top]

    @cached_property
    def _lemmas(self) -> dict[str, str]:
        """By lower-case form. A headword beats a form, and a commoner word a rarer one."""
        forms, words = (
            self._run.column("forms"),
            sorted(self.words, key=self._frequency.__getitem__),
        )
        by_form = {form: word for word in words for form in forms[word]}
        return by_form | {word.lower(): word for word in words}

    def _lemma(self, word: str) -> str | None:
        if self._run.is_replaced():  # by a later run, whose words may differ
            self._open(self.method)
        typed = unicodedata.normalize("NFC", " ".join(word.split()))
        if typed in self._frequency:
            return typed
        return self._lemmas.get(typed.lower()) or self._lemmas.get(typed.lower().replace("_", " "))

    def _find(self, word: str) -> str:
        if lemma := self._lemma(word) or self._unseen_inflection(word):
            return lemma
        reasons = (row["reason"] for row in self._run.tsv(LEFT_OUT) if row["word"] == word.lower())
        message = f"'{word}' is not in the thesaurus"
        if reason := next(reasons, None):
            message += f" ({reason}; see the 'vocabulary' settings)"
        close = dict.fromkeys(
            map(self._lemmas.get, get_close_matches(word.lower(), self._lemmas, 5, 0.7))
        )
        raise LexloomError(f"{message}. Close spellings: {', '.join(map(str, close)) or 'none'}.")

    def _unseen_inflection(self, word: str) -> str | None:
        """A regular English plural that the corpus happens not to hold."""
        if self._run.meta["settings"]["language"] != "en":
            return None
        endings = (("s", ""), ("es", ""), ("ies", "y"))
        stems = (word.removesuffix(old) + new for old, new in endings if word.endswith(old))
        return next(filter(None, map(self._lemma, stems)), None)
