"""The steps of the sense space, for any branch that measures in it."""

from typing import Any

from pydantic import NonNegativeInt, PositiveFloat, PositiveInt

from lexloom.dictionary import opening
from lexloom.files.errors import LexloomError
from lexloom.sense_space import weights
from lexloom.settings.schema import Encoder, Layers
from lexloom.settings.section import Section
from lexloom.settings.variants import Recipe
from lexloom.steps.shared import SharedSteps, model_step
from lexloom.steps.spaces import TRAIN, semcor_files, stored_weights
from lexloom.steps.step import Needs, Step, UserFiles

_ENGLISH_BASE, _OTHER_BASE = "FacebookAI/roberta-base", "FacebookAI/xlm-roberta-base"
_DEFINER = {"model": "sentence-transformers/all-MiniLM-L6-v2", "layers": [6]}
_DEFINITION_TOKENS = 900_000
_TOKENS_A_USE, _TOKENS_A_SHARD = 30, 1_000_000


class Training(Section):
    semcor: str | None = None
    examples: bool = True
    layers: Layers = [7, 9, 11]
    first_layer: PositiveInt = 5
    rank: NonNegativeInt = 16
    epochs: PositiveInt = 1
    rate: PositiveFloat = 0.001


def linker_for(*recipes: Recipe) -> UserFiles:
    """The kind of `Linker` that suits them all. Its files count by their content."""
    kind = opening.READ if any(x.space.weights for x in recipes) else opening.SHIPPED
    return UserFiles(kind, [opening.VECTORS, opening.COEFFICIENTS], [kind])


class SenseSteps:
    def __init__(self, shared: SharedSteps, recipe: Recipe, branch: str, language: str) -> None:
        """The recipe has a `space` and, in a branch that can train one, a `training`."""
        self._shared, self._recipe = shared, recipe
        self._precision = shared.resolved(recipe.encoder).precision
        self._gpu = shared.on_gpu and self._precision != "int8"
        self._device = {"device": shared.device_for(recipe.encoder)}
        self._settings: dict[str, Any] = {"precision": self._precision}
        space, self.trained = recipe.space, None
        if space.weights == TRAIN and hasattr(recipe, "training"):
            usual = _ENGLISH_BASE if language == "en" else _OTHER_BASE
            self._model = model_step(space.model or usual, space.revision)
            self.trained = self._train(recipe.training, f"{branch}.training.semcor")
            return
        stored = stored_weights(space, branch, weights.for_senses(language))
        self._settings |= stored.settings
        self._model = model_step(*stored.base[:2])

    def _train(self, training: Training, setting: str) -> Step:
        shared = self._shared
        if not training.semcor:
            raise LexloomError(f"To train a sense space, name SemCor in {setting}.")
        chosen = {"semcor": semcor_files(training.semcor, setting), "examples": training.examples}
        inputs, needs = {"wordnet": shared.wordnet}, Needs(2500)
        tagged = Step("shared/tagged_uses", "semcor", chosen, inputs, needs=needs)
        definer = Encoder.model_validate(_DEFINER | self._settings)
        definitions = shared.tokens(tagged, definer, definer.layers, _DEFINITION_TOKENS)
        chosen = training.model_dump(exclude={"semcor", "examples"}) | {"seed": self._recipe.seed}
        return Step(
            "shared/train_senses",
            self._model.label,
            chosen | self._settings,
            {"tagged": tagged, "definitions": definitions, "model": self._model},
            tuning=self._device,
            needs=Needs(8000, training.epochs * (10 if self._gpu else 90), 4, self._gpu),
            costly=True,
        )

    def encode(self, contexts: Step, uses: int) -> Step:
        """`uses` guesses the length of the occurrence table."""
        tokens = uses * _TOKENS_A_USE
        shards = self._shared.shard_count(tokens / _TOKENS_A_SHARD) if uses else 1
        minutes = tokens / shards / (8000 if self._gpu else 150) / 60
        return Step(
            "shared/encode",
            f"senses-{self._model.label}",
            {"layers": [weights.LAYER], "storage": "float16", **self._settings},
            {"contexts": contexts, "model": self._model, "trained": self.trained},
            shards,
            tuning=self._device,
            needs=Needs(4000, minutes, 4 if self._gpu or shards > 1 else 16, self._gpu),
            costly=True,
            varying=("contexts", "model", "precision"),
        )
