"""The polar branch's methods and recipes."""

from typing import Any

from lexloom.settings import schema
from lexloom.settings.polar_schema import PolarMethodSettings
from lexloom.settings.variants import Definition, Variants, base_of


class Recipe(PolarMethodSettings):
    method: str
    seed: int
    encoder: schema.Encoder

    def building(self) -> dict[str, Any]:
        """The options of `build_space`."""
        return {"transform": self.method, "spread": self.axes.spread, **self.select.model_dump()}


def _built_in(names_model: bool) -> dict[str, Definition]:
    """The recommended recipes. A numbered one never changes; `best` is the latest of them."""
    best_1: Definition = {
        "method": "projection",
        "axes": {"related": 8, "instances": 60, "corpus": 3, "spread": 0.5, "reliability": 0.6},
    }
    # A user who names a model wants to see what that one makes of a word.
    if not names_model:
        best_1 |= {"encoder": {**schema.MPNET, "storage": "float16"}, "layers": [8, 9, 10, 11, 12]}
    return {"best-1": best_1, "best": {"method": "best-1"}}


class PolarVariants(Variants[Recipe]):
    branch, methods, recipe_type = "polar", ("basis", "projection"), Recipe

    def __init__(self, settings: schema.Settings, *, names_model: bool = False) -> None:
        """`names_model` says that the user asked for the default model by name."""
        names_model |= settings.encoder.model != schema.DEFAULT_MODEL
        base = base_of(settings, settings.polar, PolarMethodSettings)
        super().__init__(base, _built_in(names_model), settings.polar.variants)
