"""The steps from sentences to the words to describe, and a sample of their uses."""

import math
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from lexloom.files.errors import LexloomError
from lexloom.lexicon import user_files, wordnet_source
from lexloom.lexicon.function_words import ANALYSERS
from lexloom.lexicon.segmenting import UNSPACED
from lexloom.settings import schema as schema
from lexloom.steps.corpus import CorpusSteps
from lexloom.steps.step import Step, UserFiles, user_file

_FREQUENT = 10  # one distinct word in so many enters a vocabulary


def distinct_words(running_words: int) -> float:
    """Heaps' law, generously: this only sizes shards and requests for memory and time."""
    return 30 * math.sqrt(running_words)


class VocabularySteps(CorpusSteps):
    # Corpora that are set side by side, this one among them, must have the same lemmas.
    compared: Callable[[], Iterable[CorpusSteps]] = list

    @property
    def vocabulary_size(self) -> int:
        return (
            self.settings.vocabulary.size or int(distinct_words(self.corpus_words) / _FREQUENT) + 1
        )

    @cached_property
    def wordnet(self) -> Step:
        if not (folder := self.settings.wordnet):
            return Step("shared/wordnet", "wordnet")
        check = partial(wordnet_source.locate, folder, Path())  # every copy of 3.0 is the same
        return Step("shared/wordnet", "wordnet", {"folder": UserFiles(folder, [], [])}, check=check)

    @cached_property
    def word_source(self) -> str:
        vocabulary, is_english = self.settings.vocabulary, self.settings.language == "en"
        if vocabulary.source == "list" and not vocabulary.words:
            raise LexloomError("vocabulary.source is 'list': name the file in vocabulary.words.")
        if vocabulary.source == "wordnet" and not is_english:
            raise LexloomError("WordNet is English only. Set vocabulary.source to corpus or list.")
        if vocabulary.source != "auto":
            return vocabulary.source
        return "list" if vocabulary.words else "wordnet" if is_english else "corpus"

    def _finding_step(
        self, script: str, settings: dict[str, Any], inputs: dict[str, Step | None], **more: Any
    ) -> Step:
        """A step that needs all that decides what a word is."""
        vocabulary = self.settings.vocabulary
        finding: dict[str, Any] = {"language": self.settings.language, "lemmas": vocabulary.lemmas}
        checks: list[Callable[[], object]] = []
        if vocabulary.words:
            finding["word_list"] = listed = user_file(vocabulary.words, "vocabulary.words")
            checks.append(partial(user_files.read_word_list, listed.files[0]))
        if exclude := settings.get("exclude"):
            checks.append(partial(user_files.read_word_list, exclude.files[0]))
        if self.word_source != "wordnet" and not vocabulary.tagger:
            checks.append(lambda: self.checks.words(vocabulary.lemmas))
        if settings.get("pos") and self.word_source == "corpus" and not vocabulary.tagger:
            checks.append(lambda: self.checks.parts_of_speech())
        more["check"] = lambda: [check() for check in checks]
        inputs.setdefault("wordnet", self.wordnet if self.word_source == "wordnet" else None)
        return Step(script, self.label, {"finding": finding, **settings}, inputs, **more)

    @cached_property
    def _lemmas(self) -> Step | None:
        vocabulary, language = self.settings.vocabulary, self.settings.language
        if language in ("en", *UNSPACED) or vocabulary.tagger or not vocabulary.lemmas:
            return None
        needs = self._streaming(200_000, 1)._replace(mem_mb=2000 + self.vocabulary_size / 10)
        corpora = list(self.compared()) or [self]
        inputs, chosen = {"sentences": [x.sentences for x in corpora]}, {"language": language}
        label = corpora[0].label
        return Step("shared/lemmas", label, chosen, inputs, needs=needs, code=(ANALYSERS,))

    def _scan(self, script: str, varying: tuple[str, ...] = (), **inputs: Step | None) -> Step:
        return self._finding_step(
            script,
            {},
            {"sentences": self.sentences, "lemmas": self._lemmas, **inputs},
            shards=self._shards,
            sharded_like="sentences",
            needs=self._streaming(50_000),
            varying=varying,
            code=() if self.settings.language == "en" else (ANALYSERS,),
        )

    def _count(self, terms: Step | None) -> Step:
        inputs = {"collocations": terms, "abbreviations": self.abbreviations}
        return self._scan("shared/count", ("sentences", "finding", *inputs), **inputs)

    @cached_property
    def counts(self) -> Step:
        return self._count(self._terms)

    @cached_property
    def _excluded(self) -> dict[str, UserFiles]:
        exclude = self.settings.vocabulary.exclude
        return {"exclude": user_file(exclude, "vocabulary.exclude")} if exclude else {}

    @cached_property
    def abbreviations(self) -> Step | None:
        if not self.settings.vocabulary.abbreviations:
            return None
        inputs = {"sentences": self.sentences, "wordnet": None}
        needs = self._streaming(100_000, 1)
        return self._finding_step("shared/abbreviations", self._excluded, inputs, needs=needs)

    @cached_property
    def _terms(self) -> Step | None:
        """The collocations that a trial vocabulary keeps, so that no other takes a word's uses."""
        vocabulary = self.settings.vocabulary
        if not vocabulary.collocations:
            return None
        found = Step(
            "shared/collocations",
            self.label,
            {
                "min_count": self.settings.contexts.min,
                "threshold": vocabulary.collocation_threshold,
            },
            {"pairs": self._scan("shared/pairs")},
            needs=self._streaming(500_000, 1),
        )
        return self._choose(self._count(found), found, trial=True)

    @cached_property
    def vocabulary(self) -> Step:
        return self._choose(self.counts, self._terms)

    def _choose(self, counts: Step, terms: Step | None, **more: bool) -> Step:
        vocabulary = self.settings.vocabulary
        usual_pos = ["noun"] if self.word_source == "wordnet" else None
        return self._finding_step(
            "shared/vocabulary",
            {
                "source": self.word_source,
                "pos": usual_pos if vocabulary.pos == "auto" else sorted(set(vocabulary.pos)),
                "min_sentences": self.settings.contexts.min,
                "names": vocabulary.source == "corpus",
                "size": vocabulary.size,
                **self._excluded,
                **more,
            },
            {"counts": counts, "collocations": terms, "abbreviations": self.abbreviations},
            needs=self._streaming(1_000_000, 1),
        )

    def contexts(self, contexts: schema.Contexts, seed: int) -> Step:
        if contexts.min != self.settings.contexts.min:
            raise LexloomError(
                "A variant cannot change contexts.min, since all share one vocabulary. "
                "Use a run with another 'output'."
            )
        index = Step(
            "shared/index",
            self.label,
            {},
            {"counts": self.counts, "vocabulary": self.vocabulary},
            self._shards,
            "counts",
            needs=self._streaming(500_000),
        )
        return Step(
            "shared/contexts",
            f"up-to-{contexts.uses}",
            {
                "minimum": contexts.min,
                "maximum": contexts.uses,
                "lengths": [contexts.shortest, contexts.longest],
                "seed": seed,
            },
            {"sentences": self.sentences, "vocabulary": self.vocabulary, "index": index},
            needs=self._streaming(500_000, 1),
        )

    @cached_property
    def words_alone(self) -> Step:
        return Step("shared/isolate", self.label, {}, {"vocabulary": self.vocabulary})
