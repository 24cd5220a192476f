"""The steps of the polar branch."""

from typing import Any

from lexloom.files.errors import LexloomError
from lexloom.plan.shared import SharedSteps, model_step, user_file
from lexloom.plan.steps import Needs, Step
from lexloom.settings.polar import PolarVariants, Recipe
from lexloom.settings.polar_schema import Axes, Task
from lexloom.settings.schema import Settings
from lexloom.settings.section import validate

FOLDER = "polar"
_POLE_TOKENS, _PROBE_TOKENS = 250_000, 30_000
_WHOLE_TASK = 12_000  # examples, in a task that is not sampled


def publish_polar(settings: Settings) -> list[Step]:
    own, shared, variants = settings.polar, SharedSteps(settings), PolarVariants(settings)
    if settings.language != "en" and not own.poles:
        raise LexloomError("WordNet is English only. Give your own axes in polar.poles.")
    recipes = {name: variants.recipe(name) for name in variants.expand(own.methods)}
    ratings = user_file(own.ratings, "polar.ratings") if own.ratings else None
    probes = Step(
        "polar/probes",
        ratings.name if ratings else "sentences",
        {"sentences": own.sentences, "scales": list(own.scales), "file": ratings and str(ratings)},
        files=(ratings,) if ratings else (),
    )
    spaces = [_space(shared, name, recipe) for name, recipe in recipes.items()]
    tokens = [shared.tokens(probes, x.encoder, x.layers, _PROBE_TOKENS) for x in recipes.values()]
    tasks = {name: validate(Task, x, f"polar.tasks.{name}.") for name, x in own.tasks.items()}
    inputs: dict[str, Any] = {
        "probes": probes,
        "spaces": spaces,
        "tokens": tokens,
        "parities": [_parity(shared, name, task) for name, task in tasks.items()],
    }
    described = {
        "settings": settings.of_branch(FOLDER, "vocabulary", "contexts"),
        "methods": list(recipes),
        "tasks": list(tasks),
        "scales": list(own.scales),  # a step's settings are sorted by key
    }
    return [
        *spaces,
        Step("polar/score_polar", FOLDER, described, inputs, needs=Needs(2000), published=FOLDER),
    ]


def _oracle(shared: SharedSteps, axes: Axes) -> Step:
    settings, poles = shared.settings, shared.settings.polar.poles
    corpus = axes.corpus if settings.corpus else 0
    inputs = {"sentences": shared.sentences if corpus else None}
    needs = Needs(2000, shared.corpus_words / 1e7 if corpus else 0)
    if poles:
        file = user_file(poles, "polar.poles")
        chosen = {"file": str(file), "corpus": corpus}
        return Step("polar/oracle", file.name, chosen, inputs, files=(file,), needs=needs)
    chosen = {"related": axes.related, "instances": axes.instances, "corpus": corpus}
    return Step(
        "polar/oracle", "wordnet", chosen, inputs | {"wordnet": shared.wordnet}, needs=needs
    )


def _space(shared: SharedSteps, name: str, recipe: Recipe) -> Step:
    oracle = _oracle(shared, recipe.axes)
    tokens = shared.tokens(oracle, recipe.encoder, recipe.layers, _POLE_TOKENS)
    return Step(
        "polar/polar_space",
        name,
        {"recipe": recipe.model_dump(), "options": recipe.building()},
        {"oracle": oracle, "tokens": tokens, "model": tokens.sources()["model"]},
        needs=Needs(2000 + 400 * len(recipe.layers)),
        published=f"{FOLDER}/{name}",
    )


def _parity(shared: SharedSteps, name: str, task: Task) -> Step:
    """The axes come from the fine-tuned model's own last layer."""
    settings, oracle = shared.settings, _oracle(shared, Axes())
    named = {"data": task.data, "training_data": task.training_data}
    files = {key: user_file(x, f"polar.tasks.{name}.{key}") for key, x in named.items() if x}
    drawn = {key: str(file) for key, file in files.items()} | {
        "sample": task.sample,
        "seed": settings.seed,
    }
    own: dict[str, Any] = {"model": task.model, "revision": task.revision, "keep_layers": []}
    encoder, size = settings.encoder.model_copy(update=own), task.sample or _WHOLE_TASK
    features = Step(
        "polar/task_features",
        name,
        {"drawn": drawn, "precision": encoder.precision},
        {"model": model_step(task.model, task.revision)},
        files=tuple(files.values()),
        tuning={"device": shared.device_for(encoder)},
        needs=Needs(3000 + size, size / 100, 16, shared.on_gpu),
        costly=True,
    )
    tokens = shared.tokens(oracle, encoder, [-1], _POLE_TOKENS)
    return Step(
        "polar/parity",
        name,
        {"few": task.few, "by": settings.polar.select.by, "seed": settings.seed},
        {"features": features, "oracle": oracle, "tokens": tokens},
        needs=Needs(3000 + 2 * size, size / 200, 16),
    )
