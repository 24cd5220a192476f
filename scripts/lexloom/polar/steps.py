"""The steps of the polar branch."""

from functools import partial
from pathlib import Path
from typing import Any

from lexloom.files.errors import LexloomError
from lexloom.polar.oracle.everyday import TYPICAL
from lexloom.polar.scoring.ratings import read_probes
from lexloom.polar.settings import Axes, Recipe, Task, Variants
from lexloom.settings.schema import Encoder
from lexloom.settings.section import validate
from lexloom.steps.methods import method_step
from lexloom.steps.publishing import Folder, publish_step
from lexloom.steps.shared import SharedSteps, model_step
from lexloom.steps.step import Needs, Step, user_file

_POLE_TOKENS, _PROBE_TOKENS = 250_000, 30_000
_WHOLE_TASK = 12_000  # examples, in a task that is not sampled


def plan(shared: SharedSteps) -> Step:
    settings, polar, variants = shared.settings, shared.settings.polar, Variants(shared.settings)
    if settings.language != "en" and not polar.poles:
        raise LexloomError("WordNet is English only. Give your own axes in polar.poles.")
    recipes = {name: variants.recipe(name) for name in variants.expand(polar.methods)}
    ratings = user_file(polar.ratings, "polar.ratings") if polar.ratings else None
    asked = {"sentences": polar.sentences, "scales": list(polar.scales), "file": ratings}
    file = str(ratings.files[0]) if ratings else None
    check = partial(read_probes, polar.sentences, polar.scales, file)
    probes = Step("polar/probes", Path(file or "sentences").name, asked, check=check)
    spaces = {name: space_step(shared, recipe) for name, recipe in recipes.items()}
    tokens = [shared.tokens(probes, x.encoder, x.layers, _PROBE_TOKENS) for x in recipes.values()]
    tasks = {name: validate(Task, x, f"polar.tasks.{name}.") for name, x in polar.tasks.items()}
    inputs: Any = {
        "probes": probes,
        "spaces": [*spaces.values()],
        "tokens": tokens,
        "parities": [_parity(shared, name, task) for name, task in tasks.items()],
    }
    chosen = asked | {  # lists, as a step's settings are sorted by key
        "axes": polar.scales,
        "methods": [[name, x.layers, x.axes.reliability, x.context] for name, x in recipes.items()],
        "tasks": list(tasks),
        "seed": settings.seed,
    }
    score = Step("polar/score_polar", "polar", chosen, inputs, needs=Needs(2000))
    folders = {x: Folder([spaces[x]], {"settings": recipes[x].model_dump()}) for x in recipes}
    meta = {"settings": settings.of_branch("polar", "vocabulary", "contexts")}
    return publish_step("polar", Folder([score], meta), folders)


def _oracle(shared: SharedSteps, axes: Axes) -> Step:
    settings, poles = shared.settings, shared.settings.polar.poles
    corpus = axes.corpus if settings.corpus else 0
    inputs = {"sentences": shared.sentences if corpus else None}
    needs = Needs(2000, shared.corpus_words / 1e7 if corpus else 0)
    if poles:
        chosen = {"file": user_file(poles, "polar.poles"), "corpus": corpus}
        return Step("polar/oracle", Path(poles).name, chosen, inputs, needs=needs)
    chosen = {"related": axes.related, "instances": axes.instances, "corpus": corpus}
    chosen |= {"everyday": axes.everyday}
    inputs, code = inputs | {"wordnet": shared.wordnet}, (TYPICAL,) if axes.everyday else ()
    return Step("polar/oracle", "wordnet", chosen, inputs, code=code, needs=needs)


def space_step(shared: SharedSteps, recipe: Recipe) -> Step:
    oracle = _oracle(shared, recipe.axes)
    tokens = shared.tokens(oracle, recipe.encoder, recipe.layers, _POLE_TOKENS)
    chosen = {"layers": recipe.layers, "spread": recipe.axes.spread, **recipe.select.model_dump()}
    inputs, needs = {"oracle": oracle, "tokens": tokens}, Needs(2000 + 400 * len(recipe.layers))
    return method_step("polar/polar_space", recipe, "weights", chosen, inputs, needs=needs)


def _parity(shared: SharedSteps, name: str, task: Task) -> Step:
    """The axes come from the fine-tuned model's own last layer."""
    settings, oracle = shared.settings, _oracle(shared, Axes())
    named = {"data": task.data, "training_data": task.training_data}
    files = {key: user_file(x, f"polar.tasks.{name}.{key}") for key, x in named.items() if x}
    drawn = {**files, "sample": task.sample, "seed": settings.seed}
    model: dict[str, Any] = {"model": task.model, "revision": task.revision, "keep_layers": []}
    encoder, size = Encoder(**settings.encoder.model_dump() | model), task.sample or _WHOLE_TASK
    features = Step(
        "polar/task_features",
        name,
        {"drawn": drawn, "precision": shared.resolved(encoder).precision},
        {"model": model_step(task.model, task.revision)},
        tuning={"device": shared.device_for(encoder)},
        needs=Needs(3000 + size, size / 100, 16, shared.on_gpu),
        costly=True,
    )
    tokens = shared.tokens(oracle, encoder, [-1], _POLE_TOKENS)
    return Step(
        "polar/parity",
        name,
        {"drawn": drawn, "few": task.few, "by": settings.polar.select.by, "seed": settings.seed},
        {"features": features, "oracle": oracle, "tokens": tokens},
        needs=Needs(3000 + 2 * size, size / 200, 16),
    )
