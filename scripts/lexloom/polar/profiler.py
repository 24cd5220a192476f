"""A recipe's model together with its space."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from lexloom.contexts.marking import Marked
from lexloom.encoder import hub
from lexloom.files import artifacts
from lexloom.files.errors import LexloomError
from lexloom.polar.space import Space
from lexloom.polar.vectors import mix_layers
from lexloom.settings.polar import Recipe
from lexloom.vectors.table import Matrix

if TYPE_CHECKING:
    from lexloom.encoder.encoder import Encoder


class Profiler:
    """Everything loads on first use, so that a fault in the input shows at once."""

    def __init__(
        self, recipe: Recipe, folder: Path | None, wordnet: str | None, device: str
    ) -> None:
        """Without the `folder` of a run's space, one is built."""
        self.recipe, self._folder, self._wordnet, self._device = recipe, folder, wordnet, device

    @cached_property
    def space(self) -> Space:
        if self._folder:
            return Space.load(self._folder)
        from lexloom.polar.first_use import cached_space

        self.from_start(self.recipe.layers)
        return cached_space(self.recipe, self._model[1], self.embed, self._wordnet)

    def embed(self, texts: Sequence[Marked]) -> Matrix:
        return mix_layers(self._encoder.embed(texts, self.from_start(self.recipe.layers)))

    def from_start(self, layers: Sequence[int]) -> list[int]:
        config = hub.read_config(self._model[0])
        counted = [layer + hub.depth(config) + 1 if layer < 0 else layer for layer in layers]
        hub.check_layers(self.recipe.encoder.model, config, counted)
        return counted

    @cached_property
    def _model(self) -> tuple[Path, str]:
        name, wanted = self.recipe.encoder.model, self.recipe.encoder.revision
        if self._folder:
            wanted = artifacts.read_meta(self._folder)["model_revisions"][name]
        folder, revision = hub.fetch(name, wanted)
        if self._folder and revision != wanted:
            raise LexloomError(
                f"The model {name} has changed since {self._folder} was built, so the axes no "
                "longer fit it. Run 'lexloom run polar' again."
            )
        return folder, revision

    @cached_property
    def _encoder(self) -> "Encoder":
        from lexloom.encoder.encoder import Encoder

        return Encoder(self._model[0], device=self._device)
