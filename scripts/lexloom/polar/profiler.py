"""A recipe's model together with its space."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from lexloom.contexts.marking import Marked
from lexloom.encoder import hub
from lexloom.files import artifacts
from lexloom.files.errors import LexloomError
from lexloom.polar.settings import Recipe
from lexloom.polar.space import Space
from lexloom.polar.vectors import mix_layers, stress_context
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
        self._name = hub.pinned(recipe.encoder.model)

    @cached_property
    def space(self) -> Space:
        from lexloom.polar.first_use import built_space

        if not self._folder:
            self.from_start(self.recipe.layers)
        return Space.load(self._folder or built_space(self.recipe, self._wordnet, self._device))

    def embed(self, texts: Sequence[Marked]) -> Matrix:
        if not self.recipe.context:
            return self._mixed(texts)
        alone = self._mixed([Marked.alone(x.word) for x in texts])
        return stress_context(self._mixed(texts), alone, self.recipe.context)

    def _mixed(self, texts: Sequence[Marked]) -> Matrix:
        return mix_layers(self._encoder.embed(texts, self.from_start(self.recipe.layers)))

    def from_start(self, layers: Sequence[int]) -> list[int]:
        config = hub.read_config(self._model)
        counted = hub.from_start(config, layers)
        hub.check_layers(self.recipe.encoder.model, config, counted)
        return counted

    @cached_property
    def _model(self) -> Path:
        name, wanted = self.recipe.encoder.model, self.recipe.encoder.revision
        if self._folder:
            wanted = artifacts.read_meta(self._folder)["model_revisions"][name]
        folder = hub.fetch(self._name, wanted)
        if self._folder and not hub.is_at(self._name, folder, str(wanted)):
            raise LexloomError(
                f"The model {name} has changed since {self._folder} was built, so the axes no "
                "longer fit it. Run 'lexloom run polar' again."
            )
        return folder

    @cached_property
    def _encoder(self) -> "Encoder":
        from lexloom.encoder.encoder import Encoder

        return Encoder(self._model, device=self._device)
