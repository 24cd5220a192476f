"""The steps from uses to token vectors. With those before them, all branches share them."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from lexloom.encoder import hub
from lexloom.encoder.precision import SAFE_IN_INT8
from lexloom.files.hashes import digest
from lexloom.settings import schema as schema
from lexloom.steps.spaces import Weights
from lexloom.steps.step import Needs, Step, UserFiles, user_folder
from lexloom.steps.vocabulary import VocabularySteps

_TOKENS_A_SHARD = 1_000_000
_TOKENS_A_CONTEXT = 30
_TOKENS_A_CORE = 40_000  # so few lose least time beside other jobs, on one core
_DEEPEST = 24  # what a layer that is counted from the end may come to


def model_step(name: str, revision: str | None) -> Step:
    model, label = user_folder(name), Path(name).name
    if is_folder := isinstance(model, UserFiles):
        label += f"-at-{digest(os.path.normpath(name))[:4]}"
    settings, check = {"model": model, "revision": revision}, partial(hub.locate, name, revision)
    return Step("shared/model", label, settings, check=check, by_label=is_folder)


def _check_layers(encoder: schema.Encoder, layers: Sequence[int]) -> None:
    config = hub.read_config(hub.locate(encoder.model, encoder.revision))
    hub.check_layers(encoder.model, config, hub.from_start(config, layers))


class SharedSteps(VocabularySteps):
    """All that a branch builds on."""

    def resolved(self, encoder: schema.Encoder, quantisable: Sequence[str] = ()) -> schema.Encoder:
        """With the precision that `auto` comes to. It may be int8 for the `quantisable` models."""
        if encoder.precision != "auto":
            return encoder
        is_safe = quantisable and set(quantisable).issubset(SAFE_IN_INT8)
        hardware = self.host.hardware
        precision = "int8" if is_safe and hardware.has_fast_int8 else hardware.precision
        return encoder.model_copy(update={"precision": precision})

    def device_for(self, encoder: schema.Encoder) -> str:
        return "cpu" if encoder.precision == "int8" else self.device

    def tokens(
        self,
        contexts: Step,
        encoder: schema.Encoder,
        layers: Sequence[int],
        tokens: int = 0,
        *,
        may_quantise: bool = False,
        side: int | None = None,
        space: Weights | None = None,
    ) -> Step:
        """The token vectors of an occurrence table, at these layers and the kept ones.

        `tokens` guesses the length of its text, if it is not a sample for this vocabulary.
        `may_quantise` lets the precision `auto` take int8, for a use where its cost is known.
        `side` is the number of words to read on each side of a use, in place of its sentence.
        """
        encoder = self.resolved(encoder, [encoder.model] if may_quantise else [])
        model = model_step(encoder.model, encoder.revision)
        label = Path(encoder.model).name
        stored = {"layers": sorted({*layers, *encoder.keep_layers}), "storage": encoder.storage}
        inputs = {"contexts": contexts, "model": model}
        in_context, window = "maximum" in contexts.settings, {"side": side} if side else {}
        if in_context:
            length = 5 + 2 * side if side else _TOKENS_A_CONTEXT
            wanted = self.vocabulary_size * contexts.settings["maximum"] * length
            tokens = tokens or min(wanted, self.corpus_words * 3 // 2)
            inputs["estimate"] = Step("shared/estimate", label, stored | window, dict(inputs))
        tokens = tokens or self.vocabulary_size * 5
        shards = self.shard_count(tokens / _TOKENS_A_SHARD) if in_context else 1
        gpu = self.on_gpu and encoder.precision != "int8"
        # Shards run side by side, so that none waits for all cores behind one long job.
        threads = 4 if gpu or shards > 1 else 16
        if contexts.stage == "isolate" and tokens < _TOKENS_A_CORE:
            threads = 1
        # A large model on a slow core: 1,000 tokens a second through one layer.
        depth = max(
            *(_DEEPEST if layer < 0 else layer for layer in (*layers, *encoder.keep_layers)), 1
        )
        minutes = tokens / shards * depth / (100_000 if gpu else 2000) / 60
        return Step(
            "shared/encode",
            label,
            stored | window | {"precision": encoder.precision} | (space.settings if space else {}),
            inputs | {"trained": space.trained if space else None},
            shards,
            tuning={"device": self.device_for(encoder)},
            needs=Needs(6000 + tokens / shards / 2000, minutes, threads, gpu),
            costly=True,
            # The job itself compares the revision, precision and layers that these came to.
            varying=(*inputs, "estimate", *stored, "precision"),
            check=partial(_check_layers, encoder, [*layers, *encoder.keep_layers]),
        )
