"""The public polar space."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from lexloom.contexts.marking import unmark
from lexloom.encoder import hub
from lexloom.files import artifacts
from lexloom.files.errors import LexloomError
from lexloom.polar.axes import Pole, find_axis
from lexloom.polar.profiler import Profiler
from lexloom.polar.published import PublishedPolar
from lexloom.polar.settings import Recipe, Variants
from lexloom.vectors.table import Matrix
from lexloom.workflow.settings import resolve

if TYPE_CHECKING:
    from lexloom.polar.classifier import Classifier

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
    built on first use, for `model` and `layer` if they are given, and kept in the user's cache.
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
        self._options = (None if wordnet is None else os.fspath(wordnet), device)
        self._classifiers: dict[str, tuple[Classifier, Profiler]] = {}
        name = None if model is None else os.fspath(model)
        if results is None and not Path("results", "polar", artifacts.META).exists():
            self.method = method or "best"
            self._profiler = Profiler(_recipe(self.method, name, layer), None, *self._options)
            return
        run = PublishedPolar(results or "results")
        self.method = run.choose_method(method)
        folder = run.folder / self.method
        recipe = Recipe(**artifacts.read_meta(folder)["settings"])
        self._profiler = own = Profiler(recipe, folder, *self._options)
        if name not in (None, recipe.encoder.model) or (
            layer is not None and own.from_start([layer]) != own.from_start(recipe.layers)
        ):
            raise LexloomError(
                f"The space in {folder} was built with {recipe.encoder.model}, layers "
                f"{own.from_start(recipe.layers)}, and its axes mean nothing to another model or "
                "layer. Build one with 'lexloom run polar' and the settings encoder.model and "
                "polar.layers."
            )

    @property
    def axes(self) -> list[str]:
        return [axis.name for axis in self._profiler.space.axes]

    def profile(
        self, text: str, top: int = 10, *, axes: Sequence[str] | None = None
    ) -> list[Scale]:
        """For "ocean [waves] crash", the scales where it lies furthest out, or the named ones."""
        values = self.coordinates([text])[0]
        chosen = _choose(self._profiler, values, top, axes)
        return [_scale(self._profiler, values, *axis) for axis in chosen]

    def compare(
        self, text: str, other: str, top: int = 10, *, axes: Sequence[str] | None = None
    ) -> list[tuple[Scale, Scale]]:
        """Both texts on the scales where they differ most, or on the named ones."""
        own, (one, two) = self._profiler, self.coordinates([text, other])
        chosen = _choose(own, one - two, top, axes)
        return [(_scale(own, one, *axis), _scale(own, two, *axis)) for axis in chosen]

    def coordinates(self, texts: Iterable[str], *, axes: Sequence[str] | None = None) -> Matrix:
        """An array of marked texts × axes: the named ones, or all in the order of `axes`."""
        if isinstance(texts, str):
            raise LexloomError("Give the texts as a list.")
        own, marked = self._profiler, list(map(unmark, texts))
        batches = (marked[n : n + _AT_ONCE] for n in range(0, len(marked) or 1, _AT_ONCE))
        values: Matrix = np.concatenate([own.space.coordinates(own.embed(x)) for x in batches])
        if axes is None:
            return values
        named = _choose(own, values, 1, axes)
        return values[:, [n for n, _ in named]] * np.array([sign for _, sign in named], np.float32)

    def explain(self, text: str, classifier: PathLike, top: int = 10) -> Explanation:
        """A fine-tuned classifier's decision on a plain text, by the axes that move it most.

        The axes are built anew from that model's last layer, on first use.
        """
        from lexloom.encoder.devices import resolve_device
        from lexloom.polar.classifier import Classifier

        if not text.strip():
            raise LexloomError("The text to classify is empty.")
        if (name := os.fspath(classifier)) not in self._classifiers:
            loaded = Classifier(hub.fetch(name), resolve_device(self._options[1]))
            profiler = Profiler(_recipe("basis", name, -1), None, *self._options)
            self._classifiers[name] = loaded, profiler
        model, own = self._classifiers[name]
        decision = model.decide(text, own.space.centre)
        values = own.space.coordinates(decision.vector)
        shares = values * (own.space.directions @ decision.gradient)
        chosen = [number for number, _ in _choose(own, shares, top, None)]
        scales = [_scale(own, values, number, 1) for number in chosen]
        return Explanation(*decision[:3], scales, shares[chosen].tolist())


def _recipe(method: str, model: str | None, layer: int | None) -> Recipe:
    settings = resolve({"encoder.model": model} if model else {})
    recipe = Variants(settings).recipe(method)
    return recipe if layer is None else recipe.model_copy(update={"layers": [layer]})


def _choose(
    profiler: Profiler, values: Matrix, top: int, names: Sequence[str] | None
) -> list[tuple[int, int]]:
    """Each axis's index, and -1 if it was named from right to left."""
    space = profiler.space
    if top < 1:
        raise LexloomError(f"Ask for at least one scale, not {top}.")
    if names is None:
        return [(n, 1) for n in space.strongest(values, top, profiler.recipe.axes.reliability)]
    names = [names] if isinstance(names, str) else names
    return [find_axis(name, space.axes, space.left_out) for name in names]


def _scale(profiler: Profiler, values: Matrix, number: int, sign: int) -> Scale:
    axis, reliability = profiler.space.axes[number], profiler.space.reliability[number]
    as_named = axis if sign > 0 else axis.reversed()
    return Scale(*as_named, sign * float(values[number]), reliability)
