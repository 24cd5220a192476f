"""The search branch's settings and its recommended recipes."""

from typing import Annotated, Any, Literal

from pydantic import Field, NonNegativeInt

from lexloom.settings import variants
from lexloom.settings.schema import Settings
from lexloom.settings.section import Section
from lexloom.settings.variants import Definition

MODEL = "sentence-transformers/all-MiniLM-L6-v2"  # the weights are fitted to its cosines


class _Changeable(Section):
    """What methods share, and a variant may change."""

    least: Annotated[float, Field(ge=0, le=1)] = 0.15
    most: NonNegativeInt = 4
    rare: NonNegativeInt = 50
    tune: bool = False


class Search(_Changeable):
    methods: Annotated[Literal["auto"] | list[str], Field(min_length=1)] = "auto"
    variants: dict[str, dict[str, Any]] = {}
    queries: str | None = None
    data: str | None = None
    protect: str | None = None
    thesaurus: str | None = None
    model: str | None = None


class Recipe(variants.Recipe, _Changeable):
    pass


class Variants(variants.Variants[Recipe]):
    branch, section, recipe_type = "search", Search, Recipe

    def _recommended(self, settings: Settings) -> dict[str, Definition]:
        return {"best": {"method": "learnt"}, "tuned": {"method": "learnt", "tune": True}}
