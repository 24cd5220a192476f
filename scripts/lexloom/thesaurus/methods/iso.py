"""The word encoded alone, as a sentence of its own (Vulić et al. 2020)."""

from typing import TYPE_CHECKING

from lexloom.workflow.section import Section
from lexloom.workflow.settings import Layers
from lexloom.workflow.variants import Recipe

if TYPE_CHECKING:
    from lexloom.thesaurus.steps import Built, ThesaurusSteps


class Iso(Section):
    layers: Layers = [0]


def plan(steps: "ThesaurusSteps", recipe: Recipe) -> "Built":
    return steps.searched(recipe, steps.alone(recipe, recipe.iso.layers))
