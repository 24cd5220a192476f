"""The steps of the senses branch."""

from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from lexloom.files.errors import LexloomError
from lexloom.lexicon.user_files import read_word_list
from lexloom.sense_space import weights
from lexloom.senses import benchmarks
from lexloom.senses.edits import read_edits
from lexloom.senses.method_steps import options_of
from lexloom.senses.settings import Recipe, Variants
from lexloom.workflow import methods
from lexloom.workflow.settings import Encoder
from lexloom.workflow.shared_steps import SharedSteps, model_step
from lexloom.workflow.steps import (
    Folder,
    Needs,
    Step,
    UserFiles,
    publish_step,
    user_file,
    user_folder,
)

_TRAIN = "train"
_BASES = {"en": "FacebookAI/roberta-base", None: "FacebookAI/xlm-roberta-base"}
_DEFINER = {"model": "sentence-transformers/all-MiniLM-L6-v2", "layers": [6]}
_DEFINITION_TOKENS = 900_000
_TOKENS_A_USE, _TOKENS_A_SHARD = 30, 1_000_000
_BYTES_A_USE = 300  # in a benchmark's files


class _Space(NamedTuple):
    model: Step
    trained: Step | None
    settings: dict[str, Any]


def plan(shared: SharedSteps) -> Step:
    settings, own, variants = shared.settings, shared.settings.senses, Variants(shared.settings)
    if own.data and own.words:
        raise LexloomError("senses.data brings its own words. Unset it, or senses.words.")
    if own.lexicon == "wordnet" and settings.language != "en":
        raise LexloomError("WordNet is English only. Correct the setting senses.lexicon.")
    sample, size = _benchmark(shared) if own.data else _from_corpus(shared)
    edits, folders, induced = _edits(shared), {}, {}
    for name in variants.expand(own.methods):
        recipe = variants.recipe(name)
        space = _space(shared, recipe)
        inputs: dict[str, Any] = {
            "sample": sample,
            "tokens": _encode(shared, recipe, space, sample, size),
        }
        options = {"options": options_of(recipe.model_dump())}
        needs = Needs(1500 + size / 500, size / 100_000)
        induced[name] = methods.method_step(
            "senses/induce", recipe, "senses", options, inputs, needs=needs
        )
        inputs = inputs | {"clusters": induced[name]}
        if edits:
            inputs |= {"edits": edits, "anchors": _encode(shared, recipe, space, edits, 100)}
        parts = [_entries(shared, inputs, needs), *filter(None, [space.trained])]
        folders[name] = Folder(parts, {"settings": recipe.model_dump()})
    inputs = {"sample": sample, "clusters": list(induced.values())}
    score = Step("senses/score_senses", sample.label, {"methods": list(induced)}, inputs)
    return publish_step(
        "senses", Folder([score], {"settings": settings.of_branch("senses")}), folders
    )


def _from_corpus(shared: SharedSteps) -> tuple[Step, int]:
    """The step, and about how many uses it draws."""
    settings, own = shared.settings, shared.settings.senses
    chosen: dict[str, Any] = {"size": own.size}
    label, words = f"commonest-{own.size}", min(own.size, shared.vocabulary_size)
    if own.words:
        chosen = {"words": (listed := user_file(own.words, "senses.words"))}
        label, words = listed.files[0].name, listed.files[0].stat().st_size // 7 + 1
    chosen |= {
        "uses": own.uses,
        "fewest": settings.contexts.min,
        "lengths": [settings.contexts.shortest, settings.contexts.longest],
        "background": own.background,
        "seed": settings.seed,
    }
    inputs = {
        "sentences": shared.sentences,
        "counts": shared.counts,
        "vocabulary": shared.vocabulary,
    }
    needs = Needs(
        1500 + shared.corpus_words / 50_000 + words * own.uses / 500, shared.corpus_words / 1e7
    )
    check = partial(read_word_list, listed.files[0]) if own.words else None
    step = Step("senses/sense_sample", label, chosen, inputs, needs=needs, check=check)
    return step, min(words * own.uses + own.background, shared.corpus_words // 15)


def _benchmark(shared: SharedSteps) -> tuple[Step, int]:
    settings, given = shared.settings, shared.settings.senses.data
    data = user_folder(given, benchmarks.detect(folder := Path(given).expanduser()).files)
    assert isinstance(data, UserFiles)
    finding = {"language": settings.language, "lemmas": settings.vocabulary.lemmas}
    step = Step(
        "senses/sense_data", folder.name, {"data": data, "finding": finding}, needs=Needs(2000)
    )
    return step, sum(file.stat().st_size for file in data.files) // _BYTES_A_USE


def _edits(shared: SharedSteps) -> Step | None:
    """By its rows, so that a comment or a change of separator costs nothing."""
    edits = read_edits(Path(shared.settings.senses.edits).expanduser())
    return Step("senses/sense_edits", "edits", {"edits": edits}) if edits else None


def _space(shared: SharedSteps, recipe: Recipe) -> _Space:
    own, language = recipe.space, shared.settings.language
    if own.weights == _TRAIN:
        model = model_step(own.model or _BASES.get(language, _BASES[None]), own.revision)
        return _Space(model, _trained(shared, recipe, model), {})
    if own.weights:
        file = user_file(own.weights, "senses.space.weights")
        settings = {"weights": file}
    else:  # it counts by its content, and goes by its language
        file = UserFiles(language, [weights.shipped(language)], [])
        settings = {"language": file}
    base = weights.read_base(file.files[0])
    model = model_step(own.model, own.revision) if own.model else model_step(*base[:2])
    return _Space(model, None, settings)


def _trained(shared: SharedSteps, recipe: Recipe, model: Step) -> Step:
    own, precision = recipe.training, recipe.encoder.precision
    if not own.semcor:
        raise LexloomError("To train a sense space, name SemCor in senses.training.semcor.")
    semcor = user_folder(own.semcor)
    if isinstance(semcor, str):
        semcor = user_file(own.semcor, "senses.training.semcor")
    chosen = {"semcor": semcor, "examples": own.examples, **shared.wordnet.settings}
    tagged = Step(
        "senses/tagged_uses", "semcor", chosen, {"wordnet": shared.wordnet}, needs=Needs(2500)
    )
    definer = Encoder.model_validate(_DEFINER | {"precision": precision})
    definitions = shared.tokens(tagged, definer, definer.layers, _DEFINITION_TOKENS)
    gpu = shared.on_gpu and precision != "int8"
    return Step(
        "senses/train_senses",
        model.label,
        own.model_dump(exclude={"semcor", "examples"})
        | {"precision": precision, "seed": recipe.seed},
        {"tagged": tagged, "definitions": definitions, "model": model},
        tuning={"device": shared.device_for(recipe.encoder)},
        needs=Needs(8000, own.epochs * (10 if gpu else 90), 4, gpu),
        costly=True,
    )


def _encode(shared: SharedSteps, recipe: Recipe, space: _Space, contexts: Step, uses: int) -> Step:
    tokens, gpu = uses * _TOKENS_A_USE, shared.on_gpu and recipe.encoder.precision != "int8"
    shards = shared.shard_count(tokens / _TOKENS_A_SHARD) if contexts.stage != "sense_edits" else 1
    minutes = tokens / shards / (8000 if gpu else 150) / 60
    return Step(
        "senses/encode_senses",
        space.model.label,
        space.settings | {"precision": recipe.encoder.precision},
        {"contexts": contexts, "model": space.model, "trained": space.trained},
        shards,
        tuning={"device": shared.device_for(recipe.encoder)},
        needs=Needs(4000, minutes, 4 if gpu or shards > 1 else 16, gpu),
        costly=True,
    )


def _entries(shared: SharedSteps, inputs: dict[str, Any], needs: Needs) -> Step:
    settings, own = shared.settings, shared.settings.senses
    chosen: dict[str, Any] = {"language": settings.language}
    if not own.data:
        chosen["corpus"] = shared.file_names
    if own.lexicon == "wordnet" or (own.lexicon == "auto" and shared.word_source == "wordnet"):
        chosen |= shared.wordnet.settings
        inputs = inputs | {"wordnet": shared.wordnet}
    return Step("senses/entries", inputs["clusters"].label, chosen, inputs, needs=needs)
