"""The change branch's settings and recommended recipes. A method's settings are in its file."""

from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveInt,
    model_validator,
)

from lexloom.change.periods.dates import parse_range
from lexloom.settings import variants
from lexloom.settings.schema import Settings
from lexloom.settings.section import Section, merge
from lexloom.settings.variants import Definition
from lexloom.steps.spaces import Space


def _dates(text: str) -> str:
    parse_range(text)
    return text


def _spell_no(value: Any, names_methods: bool = False) -> Any:
    """YAML reads the method `no` as false."""
    if isinstance(value, dict):
        return {key: _spell_no(x, key in ("method", "methods", "of")) for key, x in value.items()}
    if isinstance(value, list):
        return [_spell_no(x, names_methods) for x in value]
    return "no" if names_methods and value in (False, "False") else value


class Period(Section):
    label: str | None = None
    corpus: list[str] = []
    dates: Annotated[str, AfterValidator(_dates)] | None = None


class SkipGram(Section):
    dimensions: PositiveInt = 100
    window: PositiveInt = 10
    negatives: PositiveInt = 5
    epochs: PositiveInt = 5
    min_count: PositiveInt = 5
    subsample: NonNegativeFloat = 0
    threads: PositiveInt | None = None


class Pretraining(Section):
    source: Literal["auto", "none", "diachron", "modern"] = "auto"
    corpus: list[str] = []
    share: Annotated[float, Field(gt=0, le=1)] = 1
    normalise: bool = False


class Postprocessing(Section):
    centre: bool = False
    pcr: NonNegativeInt | None = None
    sot: Annotated[float, Field(ge=-5, le=5)] | None = None
    mode: Literal["sta", "sep+pa"] = "sta"


class Uses(Section):
    max: PositiveInt = 100
    side: PositiveInt = 16
    words: PositiveInt = 300


class Control(Section):
    run: Literal["auto"] | bool = "auto"
    rank_by: Literal["auto", "distance", "excess"] = "auto"
    threshold: float = 2
    shift: NonNegativeFloat = 0.08


class _Changeable(Section):
    """What several methods share, and a variant may change."""

    sgns: SkipGram = SkipGram()
    pretraining: Pretraining = Pretraining()
    postprocessing: Postprocessing = Postprocessing()
    uses: Uses = Uses()
    control: Control = Control()
    space: Space = Space()


class Change(_Changeable):
    data: str | None = None
    first: Period = Period()
    second: Period = Period()
    by: Literal["decade", "year"] | None = None
    planted: NonNegativeInt = 0
    targets: str | None = "auto"
    gold: str | None = None
    binary_gold: str | None = None
    min_count: PositiveInt = 20
    dictionary: str = "auto"
    methods: Annotated[Literal["auto"] | list[str], Field(min_length=1)] = "auto"
    variants: dict[str, dict[str, Any]] = {}
    examples: NonNegativeInt = 3

    _no_is_a_method = model_validator(mode="before")(lambda given: _spell_no(given))


class Recipe(variants.Recipe, _Changeable):
    pass


class Variants(variants.Variants[Recipe]):
    branch, section, recipe_type = "change", Change, Recipe

    def __init__(self, settings: Settings, *, has_only_uses: bool, is_modelled: bool) -> None:
        """`is_modelled`: the text is running text, in a language that the sense space knows."""
        self._has_only_uses, self._is_modelled = has_only_uses, is_modelled
        super().__init__(settings)

    def _recommended(self, settings: Settings) -> dict[str, Definition]:
        op_seeds = {
            "method": "ensemble",
            "ensemble": {"of": ["op"], "seeds": 2},
            "sgns": {"window": 3},
            "pretraining": {"source": "none"},
            "postprocessing": {"centre": False, "pcr": None, "sot": None},
            "control": {"run": False, "rank_by": "distance"},
        }
        static = {"method": "ensemble", "ensemble": {"of": ["op-seeds", "counts"], "seeds": 1}}
        best: Definition = {"method": "counts+op"}
        if self._has_only_uses:
            rank = "apd" if settings.encoder.model else None
            best = {"method": "senses", "senses": {"screen": None, "rank": rank}}
        elif self._is_modelled:
            best = {"method": "senses", "senses": {"screen": "counts+op", "rank": None}}
        return {"op-seeds": op_seeds, "counts+op": static, "best": best}

    def _spell_out(self, changes: Definition) -> Definition:
        short = {"ensemble.of": changes.pop("of")} if "of" in changes else {}
        return merge(changes, short)
