"""The settings of the substitution branch."""

from typing import Annotated, Any, Literal

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from lexloom.settings.section import Section

Layers = Literal["auto"] | Annotated[list[NonNegativeInt], Field(min_length=1)]


class Slot(Section):
    layers: Layers = "auto"
    side: PositiveInt = 12
    one_pass: bool = False


class Blend(Section):
    model: str | None = None
    revision: str | None = None
    layers: Layers = "auto"
    weight: Annotated[float, Field(ge=0, le=1)] = 0.7
    expectation: NonNegativeFloat = 0.01


class Context2vec(Section):
    size: PositiveInt = 64
    epochs: PositiveInt = 1
    batch: PositiveInt = 1000
    negatives: PositiveInt = 10
    rate: PositiveFloat = 0.003
    decay: bool = True


class Cbow(Section):
    dimensions: PositiveInt = 100
    window: PositiveInt = 5
    epochs: PositiveInt = 5
    threads: PositiveInt | None = 1


class Pairs(Section):
    words: PositiveInt = 10_000_000
    min_count: PositiveInt = 5
    epochs: PositiveInt = 1


class SubstitutionMethodSettings(Section):
    """The part of `substitution` that a variant may change."""

    slot: Slot = Slot()
    blend: Blend = Blend()
    context2vec: Context2vec = Context2vec()
    cbow: Cbow = Cbow()
    pairs: Pairs = Pairs()


class Substitution(SubstitutionMethodSettings):
    data: str | None = None
    split: Literal["all", "trial", "dev", "test"] = "all"
    sample: PositiveInt | None = None
    levels: list[str] = []
    methods: Annotated[list[str], Field(min_length=1)] = ["context2vec", "slot", "best"]
    variants: dict[str, dict[str, Any]] = {}
    baseline: str = "context2vec"
    thesaurus: str | None = None
    parser: str | None = "en_core_web_sm"
    min_count: PositiveInt = 5
