"""No alignment (Kaiser et al. 2021): two models that go on from one pre-trained start."""

from collections.abc import Callable

from lexloom.workflow.steps import Step

NEEDS_START = True


def models(train: Callable[..., Step], periods: list[Step], words: Step) -> list[Step]:
    return [train([period]) for period in periods]
