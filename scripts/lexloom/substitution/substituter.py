"""The public substituter."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from lexloom.contexts.marking import unmark
from lexloom.files import artifacts
from lexloom.files.errors import LexloomError
from lexloom.substitution.levels import LEVELS, Levels
from lexloom.substitution.settings import Variants
from lexloom.workflow import methods
from lexloom.workflow.published import PublishedBranch
from lexloom.workflow.settings import resolve

if TYPE_CHECKING:
    from lexloom.substitution.generation import Generator

PathLike = str | os.PathLike[str]


@dataclass(frozen=True)
class Substitute:
    word: str  # inflected and capitalised like the target
    lemma: str
    score: float
    level: str | None
    text: str  # the sentence with this word in the target's place


class Substituter:
    """Substitutes for a word in its sentence, by the recipe `best`.

    `results` is a run's folder, whose thesaurus adds candidates; by default `results`, if it has
    one. `levels` are CEFR word lists. `model` replaces the recipe's with one masked language model.
    """

    def __init__(
        self,
        results: PathLike | None = None,
        *,
        levels: PathLike | Iterable[PathLike] = (),
        model: PathLike | None = None,
        device: str = "auto",
    ) -> None:
        self._thesaurus = None
        if results is not None or Path("results", "thesaurus", artifacts.META).exists():
            folder = results or "results"
            self._thesaurus = PublishedBranch(folder, "thesaurus", "thesaurus", "lexloom run")
        files = [levels] if isinstance(levels, str | os.PathLike) else levels
        self._levels = Levels(Path(file).expanduser() for file in files)
        settings = resolve({"encoder.model": os.fspath(model)} if model else {})
        self._recipe, self._device = Variants(settings).recipe("best"), device

    def substitute(
        self,
        text: str,
        top: int = 10,
        *,
        candidates: Sequence[str] | None = None,
        max_level: str | None = None,
    ) -> list[Substitute]:
        """For "a [bright] student", best first; perhaps none. `candidates` are lemmas to rank."""
        return next(self.substitute_all([text], top, candidates=candidates, max_level=max_level))

    def substitute_all(
        self,
        texts: Iterable[str],
        top: int = 10,
        *,
        candidates: Sequence[str] | None = None,
        max_level: str | None = None,
    ) -> Iterator[list[Substitute]]:
        """The same for each of many texts, which is faster."""
        if top < 1:
            raise LexloomError(f"Ask for at least one substitute, not {top}.")
        if isinstance(candidates, str) or isinstance(texts, str):
            raise LexloomError("Give the texts and the candidates as lists.")
        allowed, marked = self._allowed_levels(max_level), list(map(unmark, texts))
        from lexloom.substitution.generation import Request
        from lexloom.substitution.ranker import AT_ONCE

        for first in range(0, len(marked), AT_ONCE):
            requests = [Request(x, None, candidates) for x in marked[first : first + AT_ONCE]]
            answers = self._generator.generate(requests, lambda x: self._levels.of(*x) in allowed)
            for (own, *_), found in zip(requests, answers, strict=True):
                yield [
                    Substitute(form, x.lemma, score, self._levels.of(*x), own.replaced(form).text)
                    for x, form, score in found[:top]
                ]

    def _allowed_levels(self, highest: str | None) -> Sequence[str | None]:
        if highest is None:
            return (*LEVELS, None)
        if highest.upper() not in LEVELS:
            raise LexloomError(f"'{highest}' is no CEFR level. Choose from: {', '.join(LEVELS)}.")
        if not self._levels:
            raise LexloomError(
                "A highest level needs a CEFR word list: a table of words and levels. Give it with "
                "--levels, or in Python as Substituter(levels=...)."
            )
        return LEVELS[: LEVELS.index(highest.upper()) + 1]

    @cached_property
    def _generator(self) -> "Generator":
        """Loaded on first use, so that a fault in the input shows at once."""
        from lexloom.encoder import hub
        from lexloom.encoder.devices import resolve_device
        from lexloom.substitution.generation import Generator
        from lexloom.substitution.ranker import Ranker

        models, options = methods.load("substitution", self._recipe.method).ranker(self._recipe)
        folders = [hub.fetch(*model) for model in models]
        ranker = Ranker(folders, resolve_device(self._device), "auto", **options)
        return Generator(ranker, self._thesaurus)
