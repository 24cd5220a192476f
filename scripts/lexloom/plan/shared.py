"""The steps that all branches share: from the corpus to token vectors."""

import math
import os
import shutil
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from lexloom.corpus import sources
from lexloom.files.errors import LexloomError
from lexloom.plan.steps import Needs, Step
from lexloom.settings import schema

_WORDS_A_SHARD = 3_500_000
_TOKENS_A_SHARD = 1_000_000
_TOKENS_A_CONTEXT = 20
_MOST_SHARDS = 128
_DEEPEST = 24  # what a layer that is counted from the end may come to


def user_file(path: str, setting: str) -> Path:
    file = Path(path).expanduser()
    if not file.is_file():
        raise LexloomError(f"The file '{path}' does not exist. Correct the setting '{setting}'.")
    return file


def _check_apart(settings: schema.Settings, files: Sequence[Path]) -> None:
    output = settings.output_folder.resolve()
    given = {Path(path).expanduser().resolve() for path in settings.corpus}
    if given & {output, *output.parents} or any(output in x.resolve().parents for x in files):
        raise LexloomError(
            f"The corpus takes in the output folder '{settings.output}', so a run would read its "
            "own results. Keep the texts in a folder of their own, or move 'output'."
        )


def _files_in(folder: str) -> tuple[Path, ...]:
    """The files of a model or pipeline that is given as a folder; none if it is given by name."""
    path = Path(folder).expanduser()
    visible = (x for x in path.rglob("*") if "/." not in f"/{x.relative_to(path)}")
    return tuple(sorted(filter(Path.is_file, visible)))


def model_step(name: str, revision: str | None) -> Step:
    settings = {"model": name, "revision": revision}
    return Step("shared/model", Path(name).name, settings, files=_files_in(name))


class SharedSteps:
    def __init__(self, settings: schema.Settings) -> None:
        self.settings = settings
        self.files = sources.find_files(settings.corpus)
        _check_apart(settings, self.files)
        self.corpus_words = sources.estimate_words(self.files)
        # Heaps' law, generously: this only sizes shards and requests for memory and time.
        self.vocabulary_size = settings.vocabulary.size or int(3 * self.corpus_words**0.5) + 1
        self.label = Path(settings.corpus[0]).name or "corpus" if settings.corpus else "sample"
        self._shards = self.shard_count(self.corpus_words / _WORDS_A_SHARD)
        device = settings.compute.device
        self.on_gpu = device == "cuda" or (device == "auto" and _has_nvidia_gpu())

    def shard_count(self, wanted: float) -> int:
        chosen = self.settings.compute.shards
        return min(max(math.ceil(wanted), 1), _MOST_SHARDS) if chosen == "auto" else chosen

    def _streaming(self, words_a_second: int, shards: int | None = None) -> Needs:
        return Needs(1500, self.corpus_words / (shards or self._shards) / words_a_second / 60)

    @cached_property
    def wordnet(self) -> Step:
        folder = {"folder": self.settings.wordnet} if self.settings.wordnet else {}
        return Step("shared/wordnet", "wordnet", folder)

    @cached_property
    def sentences(self) -> Step:
        settings = self.settings
        readers = min(self._shards, len(self.files))
        read = Step(
            "shared/read",
            self.label,
            {
                "corpus": settings.corpus,
                "language": settings.language,
                "file_format": settings.reading.format,
                **settings.reading.model_dump(include={"column"}, exclude_none=True),
            },
            shards=readers,
            files=tuple(self.files),
            needs=self._streaming(20_000, readers),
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
            {"pipeline": settings.vocabulary.tagger},
            {"sentences": sentences},
            self._shards,
            "sentences",
            files=_files_in(settings.vocabulary.tagger),
            needs=Needs(4000, self._streaming(2000).minutes),
            costly=True,
        )

    def parses(self, sentences: Step, pipeline: str | None, words: int | None = None) -> Step:
        """Of all the sentences, or of a share with about this many words."""
        share = min(1, float(f"{words / max(self.corpus_words, 1):.2g}")) if words else 1
        return Step(
            "shared/parse",
            sentences.label,
            {"pipeline": pipeline, "share": share},
            {"sentences": sentences},
            sentences.shards,
            "sentences",
            files=_files_in(pipeline) if pipeline else (),
            needs=Needs(4000, share * self._streaming(2000).minutes if words else 10),
            costly=True,
        )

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
        finding = {"language": self.settings.language, "lemmas": vocabulary.lemmas}
        if vocabulary.words:
            more["files"] = (user_file(vocabulary.words, "vocabulary.words"),)
            finding["word_list"] = str(more["files"][0])
        inputs["wordnet"] = self.wordnet if self.word_source == "wordnet" else None
        return Step(script, self.label, {"finding": finding, **settings}, inputs, **more)

    def _scan(self, script: str, **inputs: Step | None) -> Step:
        return self._finding_step(
            script,
            {},
            {"sentences": self.sentences, **inputs},
            shards=self._shards,
            in_step_with="sentences",
            needs=self._streaming(50_000),
        )

    @cached_property
    def counts(self) -> Step:
        return self._scan("shared/count", collocations=self._collocations)

    @cached_property
    def _collocations(self) -> Step | None:
        vocabulary = self.settings.vocabulary
        if not vocabulary.collocations:
            return None
        return Step(
            "shared/collocations",
            self.label,
            {
                "min_count": self.settings.contexts.min,
                "threshold": vocabulary.collocation_threshold,
            },
            {"pairs": self._scan("shared/pairs")},
            needs=self._streaming(500_000, 1),
        )

    @cached_property
    def vocabulary(self) -> Step:
        vocabulary = self.settings.vocabulary
        usual_pos = ["noun"] if self.word_source == "wordnet" else None
        return self._finding_step(
            "shared/vocabulary",
            {
                "source": self.word_source,
                "pos": usual_pos if vocabulary.pos == "auto" else sorted(set(vocabulary.pos)),
                "min_sentences": self.settings.contexts.min,
                "size": vocabulary.size,
            },
            {"counts": self.counts, "collocations": self._collocations},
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
            f"{contexts.sampling}-{contexts.max}",
            {
                "minimum": contexts.min,
                "maximum": contexts.max,
                "shared": contexts.sampling == "shared",
                "lengths": [contexts.shortest, contexts.longest],
                "seed": seed,
            },
            {"sentences": self.sentences, "vocabulary": self.vocabulary, "index": index},
            needs=self._streaming(500_000, 1),
        )

    @cached_property
    def words_alone(self) -> Step:
        return Step("shared/isolate", self.label, {}, {"vocabulary": self.vocabulary})

    def device_for(self, encoder: schema.Encoder) -> str:
        return "cpu" if encoder.precision == "int8" else self.settings.compute.device

    def tokens(
        self, contexts: Step, encoder: schema.Encoder, layers: Sequence[int], tokens: int = 0
    ) -> Step:
        """The token vectors of an occurrence table, at these layers and the kept ones.

        `tokens` guesses the length of its text, if it is not a sample for this vocabulary.
        """
        model = model_step(encoder.model, encoder.revision)
        label = model.label
        stored = {"layers": sorted({*layers, *encoder.keep_layers}), "storage": encoder.storage}
        inputs = {"contexts": contexts, "model": model}
        in_context = "maximum" in contexts.settings
        if in_context:
            wanted = self.vocabulary_size * contexts.settings["maximum"] * _TOKENS_A_CONTEXT
            tokens = tokens or min(wanted, self.corpus_words * 3 // 2)
            inputs["estimate"] = Step("shared/estimate", label, stored, dict(inputs))
        tokens = tokens or self.vocabulary_size * 5
        shards = self.shard_count(tokens / _TOKENS_A_SHARD) if in_context else 1
        gpu = self.on_gpu and encoder.precision != "int8"
        # Shards run side by side, so that none waits for all cores behind one long job.
        threads = 4 if gpu or shards > 1 else 16
        # A large model on a slow core: 1,000 tokens a second through one layer.
        depth = max(
            *(_DEEPEST if layer < 0 else layer for layer in (*layers, *encoder.keep_layers)), 1
        )
        minutes = tokens / shards * depth / (100_000 if gpu else 2000) / 60
        return Step(
            "shared/encode",
            label,
            {**stored, "precision": encoder.precision},
            inputs,
            shards,
            tuning={"device": self.device_for(encoder)},
            needs=Needs(6000 + tokens / shards / 2000, minutes, threads, gpu),
            costly=True,
        )


def _has_nvidia_gpu() -> bool:
    """A guess that costs no import of torch. It only decides what jobs ask a scheduler for."""
    hidden = os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1")
    return (
        not hidden and bool(shutil.which("nvidia-smi")) and any(Path("/dev").glob("nvidia[0-9]*"))
    )
