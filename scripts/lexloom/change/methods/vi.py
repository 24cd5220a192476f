"""Vector initialisation (as in Kaiser et al. 2021): the second model goes on from the first."""

from collections.abc import Callable

from lexloom.workflow.steps import Step


def models(train: Callable[..., Step], periods: list[Step], words: Step) -> list[Step]:
    first = train(periods[:1])
    return [first, train(periods[1:], start=first)]
