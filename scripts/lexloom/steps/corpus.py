"""The steps from a corpus's files to its sentences."""

import math
import os
from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexloom.corpus import sources
from lexloom.corpus.tagging import Tagger
from lexloom.files.errors import LexloomError
from lexloom.settings import schema as schema
from lexloom.steps.host import Host
from lexloom.steps.step import Needs, Step, UserFiles, user_folder

if TYPE_CHECKING:
    from lexloom.steps.corpus_checks import CorpusChecks

_WORDS_A_SHARD = 3_500_000
_MOST_SHARDS = 128


class CorpusSteps:
    def __init__(self, settings: schema.Settings, host: Host) -> None:
        self.settings, self.host = settings, host
        self.label = Path(settings.corpus[0]).name or "corpus" if settings.corpus else "sample"
        self.on_gpu = host.hardware.has_cuda
        # A job whose limits are a card's must fail without one, and not go on with the CPU.
        self.device = "cuda" if self.on_gpu else settings.compute.device

    @cached_property
    def files(self) -> list[Path]:
        files = list(map(Path, self.host.listing(*self.settings.corpus)[0].files))
        output = self.settings.output_folder.resolve()
        given = {Path(path).expanduser().resolve() for path in self.settings.corpus}
        folders = [Path(x).resolve() for x in set(map(os.path.dirname, files))]
        if given & {output, *output.parents} or any(x.is_relative_to(output) for x in folders):
            raise LexloomError(
                f"The corpus takes in the output folder '{self.settings.output}', so a run would "
                "read its own results. Keep the texts in a folder of their own, or move 'output'."
            )
        return files

    def listed(self, names: Sequence[str]) -> UserFiles:
        """The corpus, for a step whose result depends only on this much of its files' names."""
        return UserFiles(
            self.settings.corpus, [], names, self.host.listing(*self.settings.corpus)[1]
        )

    @cached_property
    def file_names(self) -> UserFiles:
        return self.listed(list(map(str, self.files)))

    @property
    def corpus_words(self) -> int:
        return self.host.listing(*self.settings.corpus)[0].words

    @cached_property
    def checks(self) -> "CorpusChecks":
        from lexloom.steps.corpus_checks import CorpusChecks  # it loads every format's parser

        return CorpusChecks(self.settings, self.files)

    @property
    def _shards(self) -> int:
        return self.shard_count(self.corpus_words / _WORDS_A_SHARD)

    def shard_count(self, wanted: float) -> int:
        chosen = self.settings.compute.shards
        return min(max(math.ceil(wanted), 1), _MOST_SHARDS) if chosen == "auto" else chosen

    def _streaming(self, words_a_second: int, shards: int | None = None) -> Needs:
        return Needs(1500, self.corpus_words / (shards or self._shards) / words_a_second / 60)

    @cached_property
    def reading(self) -> dict[str, Any]:
        """The settings of a step that reads the corpus's files."""
        settings, files = self.settings, self.files
        listing, stored = self.host.listing(*settings.corpus)
        corpus = UserFiles(settings.corpus, files, sources.endings(files), stored, listing.digests)
        return {
            "corpus": corpus,
            "language": settings.language,
            "file_format": settings.reading.format,
            **settings.reading.model_dump(include={"column", "encoding"}, exclude_none=True),
        }

    @cached_property
    def sentences(self) -> Step:
        settings, readers = self.settings, min(self._shards, len(self.files))
        read = Step(
            "shared/read",
            self.label,
            self.reading,
            shards=readers,
            needs=self._streaming(20_000, readers),
            varying=("corpus",),
            check=lambda: self.checks.reading(),
        )
        sentences = Step(
            "shared/sentences",
            self.label,
            {"keep_duplicates": settings.reading.keep_duplicates},
            {"read": read},
            self._shards,
            needs=self._streaming(500_000),
        )
        if not settings.vocabulary.tagger:
            return sentences
        return Step(
            "shared/tag",
            self.label,
            {"pipeline": user_folder(settings.vocabulary.tagger)},
            {"sentences": sentences},
            self._shards,
            "sentences",
            needs=Needs(4000, self._streaming(2000).minutes),
            costly=True,
            uses_spacy=True,
            varying=("sentences",),
            check=partial(Tagger, settings.vocabulary.tagger),
        )

    def parses(self, sentences: Step, pipeline: str | None, words: int | None = None) -> Step:
        """Of all the sentences, or of a share with about this many words."""
        share = min(1, float(f"{words / max(self.corpus_words, 1):.2g}")) if words else 1
        return Step(
            "shared/parse",
            sentences.label,
            {"pipeline": pipeline and user_folder(pipeline), "share": share},
            {"sentences": sentences},
            sentences.shards,
            "sentences",
            needs=Needs(4000, share * self._streaming(2000).minutes if words else 10),
            costly=True,
            uses_spacy=True,
            varying=("sentences", "share"),
            check=(lambda: self.checks.parser(pipeline)) if words else None,
        )
