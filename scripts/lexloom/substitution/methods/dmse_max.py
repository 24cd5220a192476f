"""DMSE (as in Ashihara et al. 2019): the best cosine over the target's dependency-words."""

from typing import TYPE_CHECKING

from pydantic import PositiveInt

from lexloom.settings.section import Section
from lexloom.steps.step import Step
from lexloom.substitution.methods import Rule
from lexloom.substitution.settings import Recipe

if TYPE_CHECKING:
    from lexloom.substitution.steps import SubstitutionSteps


RULE = Rule(pairs_target=True, pairs_candidate=True, has_context=False)


class Cbow(Section):
    dimensions: PositiveInt = 100
    window: PositiveInt = 5
    epochs: PositiveInt = 5
    threads: PositiveInt | None = 1


def plan(steps: "SubstitutionSteps", recipe: Recipe) -> Step:
    cbow, label, text = recipe.cbow, steps.shared.label, {"text": steps.text}
    needs = steps.training(100_000 / cbow.epochs, cbow.dimensions, cbow.threads or 16)
    options = {"options": {**cbow.model_dump(), "seed": recipe.seed}}
    model = Step("substitution/cbow", label, options, text, needs=needs, costly=True)
    pairs = steps.post_trained("dmse", recipe, model, ("dimensions", "window", "threads"))
    return steps.ranked(recipe, model, pairs)
