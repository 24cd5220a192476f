"""The public substituter."""

import os
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from lexloom.contexts.marking import unmark
from lexloom.encoder import hub
from lexloom.files.errors import LexloomError, check_top
from lexloom.files.text import plain_letters
from lexloom.files.tree import ROOT
from lexloom.published.branch import is_built
from lexloom.settings.schema import resolve
from lexloom.substitution.levels import LEVELS, Levels
from lexloom.substitution.methods import weighed
from lexloom.substitution.published import ThesaurusRun
from lexloom.substitution.settings import Variants

if TYPE_CHECKING:
    from lexloom.substitution.generation.generator import Generator
    from lexloom.substitution.weighing.weigher import Choice

PathLike = str | os.PathLike[str]
_SURE = 0.1  # the least score in a whole text, where most hard words have no easy synonym
_AT_ONCE = 32  # targets, whose answers then come together


@dataclass(frozen=True)
class Substitute:
    word: str  # inflected and capitalised like the target
    lemma: str
    score: float
    level: str | None
    text: str  # the sentence with this word in the target's place, and "a" or "an" to suit it


@dataclass(frozen=True)
class HardWord:
    sentence: int  # from 1
    text: str  # that sentence
    start: int
    word: str
    lemma: str
    level: str | None  # None if no list has it
    substitutes: list[Substitute]


class Substituter:
    """Substitutes for a word in its sentence, by the recipe `best`.

    `results` is a run's folder, whose thesaurus adds candidates; by default `results`, if it has
    one. `levels` are CEFR word lists. `model` replaces the recipe's with one masked language model.
    `wordnet` is a folder with WordNet 3.0, which is otherwise found or downloaded.
    """

    def __init__(
        self,
        results: PathLike | None = None,
        *,
        levels: PathLike | Iterable[PathLike] = (),
        model: PathLike | None = None,
        device: str = "auto",
        wordnet: PathLike | None = None,
    ) -> None:
        self._relations = None
        if results is not None or is_built(Path("results"), "thesaurus"):
            folder = Path(results or "results").expanduser().absolute()
            self._relations = ThesaurusRun(folder).relations
        files = [levels] if isinstance(levels, str | os.PathLike) else levels
        self._levels = Levels(Path(file).expanduser() for file in files)
        settings = resolve({"encoder.model": hub.pinned(os.fspath(model))} if model else {})
        self._recipe, self._device = Variants(settings).recipe("generate"), device
        self._wordnet = str(Path(wordnet).expanduser().absolute()) if wordnet else None
        self._working_folder = Path.cwd()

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
        check_top(top, "substitute")
        if isinstance(candidates, str) or isinstance(texts, str):
            raise LexloomError("Give the texts and the candidates as lists.")
        allowed, marked = self._allowed_levels(max_level), list(map(unmark, texts))
        for first in range(0, len(marked), _AT_ONCE):
            generator = self._generator
            targets = generator.weigher.read(marked[first : first + _AT_ONCE])
            if candidates is None:
                answers = generator.generate(targets, top, lambda x: self._levels.of(*x) in allowed)
            else:
                lemmas = list(dict.fromkeys(filter(None, map(str.strip, candidates))))
                kinds = (x.place.reading.pos for x in targets)
                pools = [[x for x in lemmas if self._levels.of(x, pos) in allowed] for pos in kinds]
                answers = generator.weigher.rank(targets, pools, are_given=True)
            yield from (self._substitutes(found[:top]) for found in answers)

    def words_above(
        self, text: str | Iterable[str], level: str, top: int = 3
    ) -> Iterator[HardWord]:
        """Each word above a CEFR level, or in no list, with easier ones that fit; perhaps none.

        `text` is plain prose, or its sentences. Names are left out.
        """
        from lexloom.corpus import splitting
        from lexloom.substitution.generation.hard_words import level_of, suspects

        check_top(top, "substitute")
        known = self._allowed_levels(level)
        if isinstance(text, str):
            plain = " ".join(plain_letters(unicodedata.normalize("NFC", text)).split())
            text = [x.strip() for x in splitting.split(plain, "en")]
        sentences, levels = enumerate(text, 1), self._levels
        found = ((n, x) for n, sentence in sentences for x in suspects(sentence, levels, known))
        while batch := list(islice(found, _AT_ONCE)):
            words, targets = [], []
            read = self._generator.weigher.read([marked for _, marked in batch])
            for (number, marked), target in zip(batch, read, strict=True):
                reading = target.place.reading
                if (listed := level_of(marked.word, reading, levels)) not in known:
                    words.append((number, *marked[:2], marked.word, reading.lemma, listed))
                    targets.append(target)
            easier = self._generator.generate(targets, top, lambda x: levels.of(*x) in known, _SURE)
            for word, choices in zip(words, easier, strict=True):
                yield HardWord(*word, self._substitutes(choices))

    def _substitutes(self, found: Sequence["Choice"]) -> list[Substitute]:
        return [
            Substitute(put.form, word.lemma, score, self._levels.of(*word), put.sentence.text)
            for word, put, score in found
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
        from lexloom.encoder.devices import resolve_device
        from lexloom.lexicon.wordnet_source import DOWNLOAD_TO, locate
        from lexloom.substitution.generation.generator import Generator
        from lexloom.substitution.weighing.weigher import Weigher

        models = {part: hub.fetch(*model) for part, model in weighed.models(self._recipe).items()}
        database = locate(self._wordnet, self._working_folder / DOWNLOAD_TO)
        slot, device = self._recipe.slot.model_dump(), resolve_device(self._device)
        weigher = Weigher(models, ROOT / weighed.WEIGHTS, database, slot, device)
        return Generator(weigher, models.get("fluency"), self._relations)
