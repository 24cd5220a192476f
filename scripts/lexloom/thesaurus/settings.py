"""The thesaurus's settings and recommended recipes. Each method's own are in its file."""

from typing import Annotated, Any, Literal

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from lexloom.lexicon.user_files import Layout
from lexloom.settings import variants
from lexloom.settings.schema import MPNET, MULTILINGUAL_MPNET, Contexts, Layers, Settings
from lexloom.settings.section import Section, merge
from lexloom.settings.variants import Definition
from lexloom.steps.spaces import TRAIN, Space
from lexloom.steps.step import user_file
from lexloom.thesaurus.relations.model.stocks import ENGLISH_STOCK, read_stocks

SHIPPED = "shipped"
FROZEN_MPNET = {**MPNET, "layers": [4, 5, 6, 7, 8, 9]}
USES = 4  # a trained encoder knows most of a word's meaning before it sees a sentence
IF_TRAINED = {"power": 0.3, "iso_weight": 1, "drop": 0, "rerank": 0.3}
_IF_FROZEN = {"power": 0.7, "iso_weight": 0.3, "drop": 2, "rerank": 0.4}


class Selection(Section):
    strategy: Literal["random", "closest", "farthest", "uniform"] = "random"
    count: PositiveInt | None = 10


class Paragram(Section):
    margin: NonNegativeFloat = 0.8
    pull: NonNegativeFloat = 1e-9
    batch: Annotated[int, Field(ge=2)] = 50
    epochs: NonNegativeInt = 5
    rate: PositiveFloat = 0.01
    accumulator: PositiveFloat = 0.1
    unit_length: bool = True


class Neighbours(Section):
    top: PositiveInt = 100
    hubness: NonNegativeInt = 0
    exact_up_to: NonNegativeInt = 30_000


class Training(Section):
    semcor: str | None = None
    layers: Layers = [3, 5, 7]
    rank: NonNegativeInt = 16
    batches: PositiveInt = 350
    rate: PositiveFloat = 0.0015


class _Changeable(Section):
    """What several methods share, and a variant may change."""

    space: Space = Space()
    training: Training = Training()
    selection: Selection = Selection()
    paragram: Paragram = Paragram()
    neighbours: Neighbours = Neighbours()


class Thesaurus(_Changeable):
    methods: Annotated[Literal["auto"] | list[str], Field(min_length=1)] = "auto"
    variants: dict[str, dict[str, Any]] = {}
    gold: str | None = "auto"
    gold_layout: Layout = "groups"
    antonyms: str = "auto"
    baseline: str = "avg"
    tables: dict[str, Annotated[list[str], Field(min_length=1)]] = {}
    examples: NonNegativeInt = 3
    decisions: str = "decisions.tsv"


class Recipe(variants.Recipe, _Changeable):
    contexts: Contexts
    recommended: bool = False  # it chooses its encoder, and what suits that


class Variants(variants.Variants[Recipe]):
    branch, section, recipe_type = "thesaurus", Thesaurus, Recipe

    def _recommended(self, settings: Settings) -> dict[str, Definition]:
        vectors = {
            "recommended": True,
            "method": "whitened",
            "selection": {"count": None},
            "neighbours": {"hubness": 10},
        }
        return {"best-vectors": vectors, "best": vectors | {"method": "relations"}}

    def recipe(self, name: str, inherited: Definition | None = None) -> Recipe:
        """A recommended one takes the trained encoder, unless the user asks for another."""
        if not (asked := super().recipe(name, inherited)).recommended:
            return asked
        given = self.changes(name).get("encoder") or {}
        if not asked.space.weights:
            if self._base["encoder"]["model"] or given.get("model"):
                return super().recipe(name, {"whitening": _IF_FROZEN})
            base = FROZEN_MPNET | ({} if self._language == "en" else MULTILINGUAL_MPNET)
            frozen = {"whitening": _IF_FROZEN, "encoder": base | {"storage": "float16"}}
            if _are_for_frozen(asked.relations.weights):
                return super().recipe(name, frozen | {"contexts.sampling": "independent"})
            if "layers" in given:
                return super().recipe(name, frozen)
        chosen = {
            "space": asked.space.model_copy(update={"weights": asked.space.weights or SHIPPED}),
            "contexts": asked.contexts.model_copy(update={"max": asked.contexts.max or USES}),
        }
        return super().recipe(name, {"whitening": IF_TRAINED}).model_copy(update=chosen)

    def _spell_out(self, changes: Definition) -> Definition:
        if "of" in changes:
            section = "retrofit" if changes["method"] == "retrofit" else "fusion"
            changes = merge(changes, {f"{section}.of": changes["of"]})
            del changes["of"]
        encoder = changes.get("encoder")
        if changes["method"] == "iso" and isinstance(encoder, dict) and "layers" in encoder:
            changes = merge({"iso": {"layers": encoder["layers"]}}, changes)
        return changes


def _are_for_frozen(relation_weights: str | None) -> bool:
    """A user's weights for relations hold only with the kind of encoder that they learnt from."""
    if relation_weights in (None, TRAIN):
        return False
    file = user_file(str(relation_weights), "thesaurus.relations.weights").files[0]
    return ENGLISH_STOCK not in read_stocks(file)
