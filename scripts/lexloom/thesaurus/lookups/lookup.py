"""Looking words up in a finished run."""

import math
import os
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from itertools import chain
from pathlib import Path

from lexloom.files import saving
from lexloom.files.errors import LexloomError
from lexloom.lexicon import casing
from lexloom.pairs import decisions_file
from lexloom.pairs.relations import DECISION, FILE, RELATIONS, Related
from lexloom.published.branch import WORDS
from lexloom.thesaurus.published import LEFT_OUT, Published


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
class _Fields:
    word: str
    score: float
    frequency: int
    gold: bool  # whether the run's gold standard has it as a synonym
    variant: str | None  # 'inflection' or 'spelling', if it is really the same word


class Neighbour(_Fields):
    """The relation is not among the fields, as programs unpack the five that `astuple` gives."""

    relation: str | None = None  # what it is to the word; None if the method has no relations
    confidence: float | None = None  # the chance that the two mean the same
    reviewed: bool = False  # whether these two come from the file of decisions

    def __repr__(self) -> str:
        return f"Neighbour({', '.join(f'{name}={x!r}' for name, x in vars(self).items())})"


class Thesaurus:
    """The thesaurus under `results`, by the method `best` unless another is named.

    `decisions` is a file of reviewed pairs, by default the project's.
    """

    def __init__(
        self,
        results: str | os.PathLike[str] = "results",
        method: str | None = None,
        *,
        decisions: str | os.PathLike[str] | None = None,
    ) -> None:
        self._decisions_file = Published(results, method).decisions_file(decisions).absolute()
        self._open(Path(results).expanduser().absolute(), method)

    def _open(self, results: Path, method: str | None) -> None:
        self._results, self._run = results, (run := Published(results, method))
        self.method, self._frequency = run.method, run.frequency
        self.has_relations, self.relations_notice = run.has_relations, run.relations_notice
        self._decided: tuple[object, dict[str, list[Related]]] = (None, {})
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
        return self._choose(word, top, hide_variants)[0]

    def by_relation(
        self, word: str, top: int = 10, *, hide_variants: bool = False
    ) -> dict[str, list[Neighbour]]:
        """The same by relation, and all accepted or retyped words. Unlisted ones score NaN."""
        found = list(chain(*self._choose(word, top, hide_variants)))
        self._run.need_relations("by_relation")
        groups = {name: [x for x in found if x.relation == name] for name in RELATIONS}
        return {name: group for name, group in groups.items() if group}

    def _choose(self, word: str, top: int, hide_variants: bool) -> list[list[Neighbour]]:
        """The closest words, and the others that users have accepted or retyped."""
        if top < 1:
            raise LexloomError(f"Ask for at least one neighbour, not {top}.")
        lemma = self._find(word)
        (entry,) = self._run.rows_of(WORDS, lemma)
        variants, related = dict(entry["variants"]), self._related(lemma)
        hidden = variants if hide_variants else {}
        rows = self._run.rows_of(f"{self.method}/neighbours.parquet", lemma)
        scores = {row["neighbour"]: row["score"] for row in rows}
        closest = [other for other in scores if other not in hidden][:top]
        kept = (x for x in related.values() if x.source == DECISION and x.relation_confidence)
        decided = [x.neighbour for x in kept if x.neighbour not in (*closest, *hidden)]

        def neighbour(x: str) -> Neighbour:
            score, frequency = scores.get(x, math.nan), self._frequency.get(x, 0)
            found = Neighbour(x, score, frequency, x in entry["synonyms"], variants.get(x))
            if row := related.get(x):
                found.relation, found.confidence = row.relation, row.confidence
                found.reviewed = row.source == DECISION
            return found

        return [list(map(neighbour, words)) for words in (closest, decided)]

    def _related(self, lemma: str) -> dict[str, Related]:
        if not self.has_relations:
            return {}
        rows = self._run.rows_of(f"{self.method}/{FILE}", lemma)
        listed = [Related(**row) for row in rows]
        return {row.neighbour: row for row in (*listed, *self._decisions().get(lemma, ()))}

    def _decisions(self) -> dict[str, list[Related]]:
        """By word. A review may go on while the thesaurus is open."""
        if (stamp := saving.stamp(self._decisions_file)) != self._decided[0]:
            by_word = defaultdict(list)
            for row in decisions_file.read(self._decisions_file, self._frequency).rows().values():
                by_word[row.word].append(row)
            self._decided = stamp, by_word
        return self._decided[1]

    @cached_property
    def _lemmas(self) -> dict[str, str]:
        """By lower-case form. A headword beats a form, and a commoner word a rarer one."""
        forms, found = self._run.column("forms"), dict[str, str]()
        rarest_first = sorted(self.words, key=self._frequency.__getitem__)
        for in_capitals in (True, False):  # so "men" finds "man" before "MEN"
            words = [x for x in rarest_first if x.isupper() == in_capitals]
            found |= {form: word for word in words for form in forms[word]}
            found |= {word.lower(): word for word in words}
        return found

    def _lemma(self, word: str) -> str | None:
        if self._run.is_replaced():  # by a later run, whose words may differ
            self._open(self._results, self.method)
        typed = unicodedata.normalize("NFC", " ".join(word.split()))
        if typed in self._frequency:
            return typed
        spellings = (y for x in casing.lower_forms(typed) for y in (x, x.replace("_", " ")))
        return next(filter(None, map(self._lemmas.get, spellings)), None)

    def _find(self, word: str) -> str:
        if lemma := self._lemma(word) or self._unseen_inflection(word):
            return lemma
        reasons = (row["reason"] for row in self._run.tsv(LEFT_OUT) if row["word"] == word.lower())
        message = f"'{word}' is not in the thesaurus"
        if reason := next(reasons, None):
            message += f" ({reason}; see the 'vocabulary' settings)"
        forms = get_close_matches(word.lower(), self._lemmas, 5, 0.7)
        close = ", ".join(dict.fromkeys(self._lemmas[form] for form in forms))
        raise LexloomError(f"{message}. Close spellings: {close or 'none'}.")

    def _unseen_inflection(self, word: str) -> str | None:
        """A regular English plural that the corpus happens not to hold."""
        if self._run.meta["settings"]["language"] != "en":
            return None
        endings = (("s", ""), ("es", ""), ("ies", "y"))
        stems = (word.removesuffix(old) + new for old, new in endings if word.endswith(old))
        return next(filter(None, map(self._lemma, stems)), None)
