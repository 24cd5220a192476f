"""The public polar space."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from lexloom.contexts.marking import Marked, unmark
from lexloom.encoder import hub
from lexloom.files import artifacts
from lexloom.files.errors import LexloomError, check_top
from lexloom.polar.lookups.published import PublishedPolar
from lexloom.polar.oracle.axes import Pole
from lexloom.polar.oracle.everyday import SHIPPED
from lexloom.polar.settings import Recipe, Variants
from lexloom.polar.spaces.blends import Blend, find_blend
from lexloom.polar.spaces.space import Space
from lexloom.polar.spaces.vectors import mix_layers, stress_context
from lexloom.published.branch import is_built
from lexloom.settings.schema import resolve
from lexloom.vectors.table import Matrix

if TYPE_CHECKING:
    from lexloom.encoder.encoder import Encoder
    from lexloom.polar.tasks.classifier import Classifier

PathLike = str | os.PathLike[str]
_AT_ONCE = 2000


@dataclass(frozen=True)
class Scale:
    axis: str
    left: Pole
    right: Pole
    value: float  # below zero towards the left pole
    reliability: float | None


@dataclass(frozen=True)
class Explanation:
    label: str
    probability: float
    margin: float  # the label's logit over the runner-up's
    scales: list[Scale]
    contributions: list[float]  # of each of those to the margin


class PolarSpace:
    """Scales between opposite senses, by the method `best` unless another is named.

    The space is that of the run in `results`, by default `results` if it has one. Otherwise it is
    the one that comes with Lexloom; for another method, `model` or `layer`, one is built on first
    use, and kept in the user's cache.
    """

    def __init__(
        self,
        results: PathLike | None = None,
        method: str | None = None,
        *,
        model: PathLike | None = None,
        layer: int | None = None,
        wordnet: PathLike | None = None,
        device: str = "auto",
    ) -> None:
        self._wordnet = str(Path(wordnet).expanduser().absolute()) if wordnet else None
        self._device, self._classifiers = device, dict[str, tuple["Classifier", Space]]()
        name = None if model is None else os.fspath(model)
        if results is None and not is_built(Path("results"), "polar"):
            self.method = method or "best"
            recipe = _recipe(self.method, name and hub.pinned(name), layer)
            is_shipped = recipe.model_dump() == artifacts.read_meta(SHIPPED)["settings"]
            self._recipe, self._folder = recipe, SHIPPED if is_shipped else None
            self._name = recipe.encoder.model
            return
        run = PublishedPolar(Path(results or "results").expanduser().absolute())
        self.method = run.choose_method(method)
        self._folder = run.folder / self.method
        self._recipe = recipe = Recipe(**artifacts.read_meta(self._folder)["settings"])
        self._name = hub.pinned(recipe.encoder.model)
        if name not in (None, recipe.encoder.model) or (
            layer is not None and self._from_start([layer]) != self._from_start(recipe.layers)
        ):
            raise LexloomError(
                f"The space in {self._folder} was built with {recipe.encoder.model}, layers "
                f"{self._from_start(recipe.layers)}, and its axes mean nothing to another model or "
                "layer. Build one with 'lexloom run polar' and the settings encoder.model and "
                "polar.layers."
            )

    @property
    def axes(self) -> list[str]:
        return [axis.name for axis in self._space.axes]

    def profile(
        self, text: str, top: int = 10, *, axes: Sequence[str] | None = None, all_axes: bool = False
    ) -> list[Scale]:
        """For "ocean [waves] crash", the scales that apply best, or the named ones.

        With `all_axes` they are those where it lies furthest out, however obscure.
        """
        return [scale for (scale,) in self._scales([text], top, axes, all_axes)]

    def compare(
        self,
        text: str,
        other: str,
        top: int = 10,
        *,
        axes: Sequence[str] | None = None,
        all_axes: bool = False,
    ) -> list[tuple[Scale, Scale]]:
        """Both texts on the scales where they differ most, or on the named ones.

        Without `all_axes` those are among the scales that apply to either.
        """
        return [(one, two) for one, two in self._scales([text, other], top, axes, all_axes)]

    def coordinates(self, texts: Iterable[str], *, axes: Sequence[str] | None = None) -> Matrix:
        """An array of marked texts × axes: the named ones, or all in the order of `axes`."""
        if isinstance(texts, str):
            raise LexloomError("Give the texts as a list.")
        marked = list(map(unmark, texts))
        blends = self._named(() if axes is None else axes)
        batches = (marked[n : n + _AT_ONCE] for n in range(0, len(marked) or 1, _AT_ONCE))
        values: Matrix = np.concatenate([self._space.coordinates(self._embed(x)) for x in batches])
        if axes is None:
            return values
        columns = np.array([blend.values(values) for blend in blends], np.float32)
        return columns.reshape(len(blends), len(values)).T

    def explain(self, text: str, classifier: PathLike, top: int = 10) -> Explanation:
        """A fine-tuned classifier's decision on a plain text, by the axes that move it most.

        The axes are built anew from that model's last layer, on first use.
        """
        from lexloom.encoder.devices import resolve_device
        from lexloom.polar.tasks.classifier import Classifier

        check_top(top, "scale")
        if not text.strip():
            raise LexloomError("The text to classify is empty.")
        if (name := hub.pinned(os.fspath(classifier))) not in self._classifiers:
            loaded = Classifier(hub.fetch(name), resolve_device(self._device))
            self._classifiers[name] = loaded, self._build(_recipe("basis", name, -1))
        model, space = self._classifiers[name]
        decision = model.decide(text, space.centre)
        values = space.coordinates(decision.vector)
        shares = values * (space.directions @ decision.gradient)
        chosen = space.strongest(shares, top)
        scales = [_scale(space, values, Blend([(number, 1)])) for number in chosen]
        return Explanation(*decision[:3], scales, shares[chosen].tolist())

    def _scales(
        self, texts: list[str], top: int, names: Sequence[str] | None, all_axes: bool
    ) -> list[list[Scale]]:
        """For each axis that is named or chosen, every text on it."""
        check_top(top, "scale")
        marked = list(map(unmark, texts))
        space = self._space._replace(guide=None) if all_axes else self._space
        blends, vectors = self._named(() if names is None else names), self._embed(marked)
        if names is None:
            shown = space.shown(vectors, top, self._recipe.axes.reliability)
            blends = [Blend([(number, 1)]) for number in shown]
        values = space.coordinates(vectors)
        return [[_scale(space, row, blend) for row in values] for blend in blends]

    def _named(self, names: Sequence[str]) -> list[Blend]:
        return [find_blend(x, self._space) for x in ([names] if isinstance(names, str) else names)]

    def _embed(self, texts: Sequence[Marked]) -> Matrix:
        layers, share = self._from_start(self._recipe.layers), self._recipe.context
        vectors = mix_layers(self._encoder.embed(texts, layers))
        if not share:
            return vectors
        alone = self._encoder.embed([Marked.alone(x.word) for x in texts], layers)
        return stress_context(vectors, mix_layers(alone), share)

    def _from_start(self, layers: Sequence[int]) -> list[int]:
        config = hub.read_config(self._model)
        hub.check_layers(self._recipe.encoder.model, config, hub.from_start(config, layers))
        return hub.from_start(config, layers)

    def _build(self, recipe: Recipe) -> Space:
        from lexloom.polar.lookups.first_use import built_space

        return Space.load(built_space(recipe, self._wordnet, self._device))

    # These load on first use, so that a fault in the input shows at once.
    @cached_property
    def _space(self) -> Space:
        if self._folder:
            return Space.load(self._folder)
        self._from_start(self._recipe.layers)
        return self._build(self._recipe)

    @cached_property
    def _model(self) -> Path:
        name, wanted = self._recipe.encoder.model, self._recipe.encoder.revision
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


def _recipe(method: str, model: str | None, layer: int | None) -> Recipe:
    settings = resolve({"encoder.model": model} if model else {})
    recipe = Variants(settings).recipe(method)
    return recipe if layer is None else recipe.model_copy(update={"layers": [layer]})


def _scale(space: Space, values: Matrix, blend: Blend) -> Scale:
    (first, _), *others = blend.parts
    reliability = None if others else space.reliability[first]
    return Scale(*blend.as_axis(space.axes), float(blend.values(values)), reliability)
