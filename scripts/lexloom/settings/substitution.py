"""The substitution branch's methods and recipes."""

from typing import Any

from lexloom.settings import schema
from lexloom.settings.substitution_schema import SubstitutionMethodSettings
from lexloom.settings.variants import Definition, Variants, base_of

_TRAINED = ("context2vec", "c2v-can", "c2v-tar", "c2v-both", "dmse-max", "dmse-avg")


class Recipe(SubstitutionMethodSettings):
    method: str
    seed: int
    encoder: schema.Encoder
    generate: bool = False  # ignore the benchmark's candidates, and find its own

    def models(self) -> list[tuple[str, str | None]]:
        models = [(self.encoder.model, self.encoder.revision)]
        if self.method == "blend" and self.blend.model:
            models.append((self.blend.model, self.blend.revision))
        return models

    def ranker(self) -> dict[str, Any]:
        """The options of `Ranker`, for those models."""
        count, share = len(self.models()), self.blend.weight
        return {
            "layers": [None if x == "auto" else x for x in (self.slot.layers, self.blend.layers)][
                :count
            ],
            "weights": [round(1 - share, 9), share] if count > 1 else [1],
            "expectation": self.blend.expectation if self.method == "blend" else 0,
            **self.slot.model_dump(include={"side", "one_pass"}),
        }


def _built_in(names_model: bool) -> dict[str, Definition]:
    """The recommended recipes. A numbered one never changes; `best` is the latest of them."""
    best_1: Definition = {"method": "blend", "slot.one_pass": True, "blend.expectation": 0.01}
    # A user who names a model has a reason: a field, a machine.
    if not names_model:
        best_1 |= {
            "slot": {"layers": [6, 7, 8, 9, 10], "side": 12},
            "blend": {**schema.MPNET, "layers": [4, 5, 6, 7, 8], "weight": 0.7},
        }
    generate = {"method": "best", "generate": True}
    return {"best-1": best_1, "best": {"method": "best-1"}, "generate": generate}


class SubstitutionVariants(Variants[Recipe]):
    branch, methods, recipe_type = "substitution", (*_TRAINED, "slot", "blend"), Recipe

    def __init__(self, settings: schema.Settings, *, names_model: bool = False) -> None:
        """`names_model` says that the user asked for the default model by name."""
        names_model |= settings.encoder.model != schema.DEFAULT_MODEL
        base = base_of(settings, settings.substitution, SubstitutionMethodSettings)
        super().__init__(base, _built_in(names_model), settings.substitution.variants)
