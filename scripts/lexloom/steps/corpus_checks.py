"""Settings that do not fit the corpus, as a sample of it shows before any job starts."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

from lexloom.corpus import misreadings, preview
from lexloom.corpus.reader import CorpusReader, Sentence
from lexloom.corpus.tagging import Tagger
from lexloom.files.errors import LexloomError
from lexloom.lexicon import lemmas, segmenting
from lexloom.lexicon.parts_of_speech import CONTENT, FROM_UNIVERSAL
from lexloom.settings.schema import Settings

_QUICK, _THOROUGH = 16, 128  # points at which the corpus is sampled
_Test = Callable[[Sequence[Sentence]], object]


class CorpusChecks:
    def __init__(self, settings: Settings, files: Sequence[Path], whole: bool = False) -> None:
        reading, self._language = settings.reading, settings.language
        reader = CorpusReader(
            self._language, reading.format, reading.column, reading.encoding, whole=whole
        )
        self._sample, self._is_strict = cache(partial(preview.draw, files, reader)), reading.strict

    def reading(self) -> None:
        self.require(
            lambda _: True,
            "No sentence was found in the corpus. 'lexloom sentences' shows what is skipped.",
        )
        self._refuse(lambda x: misreadings.fatal([(y.text, y.document) for y in x], self._language))

    def words(self, lemmatise: bool) -> None:
        """It raises what counting would."""
        language = self._language
        if language in segmenting.UNSPACED:
            if self._lacks(lambda x: x.tags):
                segmenting.segmenter(language)
            return
        is_known = not lemmatise or language == "en" or lemmas.has_dictionary(language)
        if not is_known and self._lacks(lambda x: x.tags):
            lemmas.need_dictionary(language)

    def parts_of_speech(self) -> None:
        self.require(
            lambda x: any(FROM_UNIVERSAL.get(tag[3]) in CONTENT for tag in x.tags or ()),
            "vocabulary.pos needs parts of speech, and the corpus has none. Name a spaCy pipeline "
            "in vocabulary.tagger, give CoNLL-U files, or set vocabulary.pos to auto.",
        )

    def parser(self, pipeline: str | None) -> None:
        if not pipeline:
            self.require(lambda x: x.heads, "Without a spaCy parser, the corpus must be CoNLL-U.")
        elif self._lacks(lambda x: x.heads):
            Tagger(pipeline, parse=True)

    def require(self, holds: Callable[[Sentence], object], fault: str) -> None:
        """Of some sentence."""
        self._refuse(lambda sample: None if any(map(holds, sample)) else fault)

    def _lacks(self, holds: Callable[[Sentence], object]) -> bool:
        return bool(self._find(lambda sample: not any(map(holds, sample))))

    def _find(self, fault_in: _Test) -> object:
        """A larger sample must show the fault too, as a file's start may be unlike its rest."""
        is_suspected = self._is_strict and fault_in(self._sample(_QUICK))
        return is_suspected and fault_in(self._sample(_THOROUGH))

    def _refuse(self, fault_in: _Test) -> None:
        if fault := self._find(fault_in):
            raise LexloomError(f"{fault}\nTo run all the same, set reading.strict to false.")
