"""context2vec (Melamud et al. 2016): a candidate should suit the target and its context."""

from typing import TYPE_CHECKING

from pydantic import PositiveFloat, PositiveInt

from lexloom.settings.section import Section
from lexloom.steps.step import Step
from lexloom.substitution.methods import Rule
from lexloom.substitution.settings import Recipe

if TYPE_CHECKING:
    from lexloom.substitution.steps import SubstitutionSteps


RULE = Rule(pairs_target=False, pairs_candidate=False)


class Context2vec(Section):
    size: PositiveInt = 64
    epochs: PositiveInt = 1
    batch: PositiveInt = 1000
    negatives: PositiveInt = 10
    rate: PositiveFloat = 0.003
    decay: bool = True


def plan(steps: "SubstitutionSteps", recipe: Recipe) -> Step:
    options, shared = recipe.context2vec, steps.shared
    speed = (1e9 if shared.on_gpu else 3e7) / options.size**2 / options.epochs
    model = Step(
        "substitution/train_context2vec",
        shared.label,
        {"options": {**options.model_dump(), "seed": recipe.seed}},
        {"text": steps.text},
        tuning={"device": shared.device},
        needs=steps.training(speed, 4 * options.size, 8, shared.on_gpu),
        costly=True,
    )
    if recipe.method == "context2vec":
        return steps.ranked(recipe, model)
    pairs = steps.post_trained("contextualise", recipe, model, ("negatives", "rate"))
    return steps.ranked(recipe, model, pairs)
