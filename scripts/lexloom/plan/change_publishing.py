"""The last steps of the change branch: scores, and the files at their public paths."""

from typing import Any

from lexloom.plan.change import Built, ChangeSteps
from lexloom.plan.steps import Needs, Step, history
from lexloom.settings.schema import Settings

FOLDER = "change"
_USES_FOR_FLAGS, _USES_FOR_COMPANY, _SHOWN_SIDE = 10, 100, 25


def publish_change(settings: Settings) -> list[Step]:
    change, methods = ChangeSteps(settings), settings.change.methods
    if methods == "auto":
        methods = ["apd", "prt", "best"] if change.data.source == "dwug" else ["op", "best"]
    built = {name: change.build(name) for name in change.variants.expand(methods)}
    rankings = [_ranking(change, name, method) for name, method in built.items()]
    # As lists, since a step's settings are sorted by key, and a plot goes by their order.
    swept = {
        name: [[member, *values.items()] for member, values in members.items()]
        for name, members in change.variants.sweeps.items()
        if len(members) > 1 and members.keys() <= built.keys()
    }
    score = Step(
        "change/score_change",
        FOLDER,
        {"methods": list(built), "swept": swept},
        {"candidates": change.candidates, "gold": change.data.gold, "rankings": rankings},
        needs=Needs(1500, len(built) / 20),
        published=FOLDER,
    )
    return [*rankings, score, _describe(change, built, rankings)]


def _ranking(change: ChangeSteps, name: str, built: Built) -> Step:
    steps, models = history(built.measures)
    return Step(
        "change/publish_ranking",
        name,
        {"recipe": {"method": built.recipe.method, "seed": built.recipe.seed, "steps": steps}},
        {
            "measures": built.measures,
            "candidates": change.candidates,
            "aligned": built.aligned,
            "models": models,
        },
        published=f"{FOLDER}/{name}",
    )


def _describe(change: ChangeSteps, built: dict[str, Built], rankings: list[Step]) -> Step:
    settings, data = change.settings, change.data
    best_first = sorted(built, key=lambda name: name != "best")
    spaces = next((space for name in best_first for space in built[name].aligned), None)
    count = max(settings.change.examples, _USES_FOR_FLAGS if spaces else _USES_FOR_COMPANY)
    most = None if spaces else max(method.recipe.uses.words for method in built.values())
    inputs: dict[str, Any] = {
        "periods": data.periods,
        "candidates": change.candidates,
        "uses": change.uses(maximum=count, side=_SHOWN_SIDE, most_words=most, seed=settings.seed),
        "gold": data.gold,
        "rankings": rankings,
        "spaces": spaces,
    }
    described = {
        "settings": settings.of_branch(FOLDER, "contexts", "wordnet"),
        "methods": list(built),
        "labels": data.labels,
        "source": data.source,
    }
    needs = Needs(2 * data.needs(1).mem_mb, 5)
    return Step("change/describe", FOLDER, described, inputs, needs=needs, published=FOLDER)
