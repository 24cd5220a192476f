"""Counts the words around a word in each period, and measures how far they have shifted."""

from typing import Any

from pydantic import PositiveInt

from lexloom.change.ranking.chance import WEIGHTS_FILE
from lexloom.change.steps import Built, ChangeSteps
from lexloom.settings.section import Section
from lexloom.settings.variants import Recipe
from lexloom.steps.step import Needs, Step

_MEANING = {
    "score": "the cosine distance between its mean contexts of each period, corrected for noise",
    "rule": "it has probably gained or lost a sense",
}


class Counts(Section):
    window: PositiveInt = 3
    dimensions: PositiveInt = 100


def plan(steps: ChangeSteps, recipe: Recipe) -> Built:
    settings = recipe.counts.model_dump()
    inputs: dict[str, Any] = {"periods": steps.data.periods, "candidates": steps.candidates}
    needs = Needs(2500 + steps.data.words**0.7 / 100, 2 + steps.data.words / 1e7)
    step = Step(
        "change/context_shift", "counts", settings, inputs, needs=needs, code=(WEIGHTS_FILE,)
    )
    return Built(recipe, step, [], _MEANING)
