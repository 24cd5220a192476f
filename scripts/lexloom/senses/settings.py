"""The senses branch's settings and its recommended recipe."""

from typing import Annotated, Any, Literal

from pydantic import Field, NonNegativeInt, PositiveInt

from lexloom.sense_space.clustering import MOST_USES
from lexloom.senses.drafting.edits import DEFAULT_FILE
from lexloom.settings import variants
from lexloom.settings.schema import Settings
from lexloom.settings.section import Section
from lexloom.settings.variants import Definition
from lexloom.steps.sense_space import Training
from lexloom.steps.spaces import Space

FEWEST, _FEWEST_MULTILINGUAL = 3, 5  # in that space, small groups are mostly strays


class _Changeable(Section):
    """What methods share, and a variant may change."""

    space: Space = Space()
    training: Training = Training()


class Senses(_Changeable):
    methods: Annotated[list[str], Field(min_length=1)] = ["best"]
    variants: dict[str, dict[str, Any]] = {}
    words: str | None = None
    size: PositiveInt = 500
    choose: Literal["commonest", "keywords"] = "commonest"
    reference: str | None = None
    uses: Annotated[int, Field(ge=1, le=MOST_USES)] = 50
    background: NonNegativeInt = 2000
    data: str | None = None
    edits: str = DEFAULT_FILE
    dictionary: str = "auto"
    definer: str | None = None
    parser: str | None = "auto"
    lexicon: Literal["auto", "wordnet", "none"] = "auto"


class Recipe(variants.Recipe, _Changeable):
    pass


class Variants(variants.Variants[Recipe]):
    branch, section, recipe_type = "senses", Senses, Recipe

    def _recommended(self, settings: Settings) -> dict[str, Definition]:
        return {"best": {"method": "linkage"}}

    def recipe(self, name: str, inherited: Definition | None = None) -> Recipe:
        if (asked := super().recipe(name, inherited)).linkage.fewest is not None:
            return asked
        fewest = FEWEST if self._language == "en" else _FEWEST_MULTILINGUAL
        linkage = asked.linkage.model_copy(update={"fewest": fewest})
        return asked.model_copy(update={"linkage": linkage})
