"""The steps of the substitution branch."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from lexloom.files.errors import LexloomError
from lexloom.plan.shared import SharedSteps, model_step, user_file
from lexloom.plan.steps import Needs, Step, history, with_ancestors
from lexloom.settings.schema import Settings
from lexloom.settings.substitution import Recipe, SubstitutionVariants
from lexloom.substitution.benchmarks.layout import files_on_disk

FOLDER = "substitution"
_INSTANCES_A_SHARD = 1000
_BYTES_AN_INSTANCE = 1000  # in a benchmark's files, roughly


class SubstitutionSteps:
    def __init__(self, settings: Settings) -> None:
        self.settings, self.own, self.shared = (
            settings,
            settings.substitution,
            SharedSteps(settings),
        )
        self.variants = SubstitutionVariants(settings)
        data = self.own.data and Path(self.own.data).expanduser()
        files = files_on_disk(data) if data else []
        levels = [user_file(name, "substitution.levels") for name in self.own.levels]
        chosen = self.own.model_dump(include={"split", "sample"}) | {"seed": settings.seed}
        self.instances = Step(
            "substitution/instances",
            data.name if data else "demonstration",
            {"data": data and str(data), "level_files": list(map(str, levels)), **chosen},
            files=(*files, *levels),
            needs=Needs(2000),
        )
        size = sum(file.stat().st_size for file in files) // _BYTES_AN_INSTANCE + 20
        self._size = min(size, self.own.sample or size)

    def build(self, recipe: Recipe) -> Step:
        if recipe.method in ("slot", "blend"):
            return self._encoded(recipe)
        if recipe.generate:
            raise LexloomError(f"Only slot and blend can generate, not {recipe.method}.")
        is_dmse = recipe.method.startswith("dmse")
        model = self._cbow(recipe) if is_dmse else self._context2vec(recipe)
        inputs = {"instances": self.instances, "text": self._text, "model": model}
        if recipe.method != "context2vec":
            inputs["parses"] = self.shared.parses(self.instances, self.own.parser)
            inputs["pair_vectors"] = self._post_trained(recipe, model, is_dmse)
        needs = Needs(1000 + model.needs.mem_mb, self._size / 1000)
        settings = {"method": recipe.method}
        return Step("substitution/rank_trained", recipe.method, settings, inputs, needs=needs)

    def _encoded(self, recipe: Recipe) -> Step:
        options, gpu = recipe.ranker(), self.shared.on_gpu and recipe.encoder.precision != "int8"
        settings: dict[str, Any] = {"options": options, "precision": recipe.encoder.precision}
        models = [model_step(*model) for model in recipe.models()]
        files: tuple[Path, ...] = ()
        if recipe.generate and self.own.thesaurus:
            from lexloom.workflow.published import PublishedBranch  # Arrow would slow every plan

            run = PublishedBranch(self.own.thesaurus, "thesaurus", "thesaurus", "lexloom run")
            files = (
                run.folder / run.choose_method(None) / "neighbours.parquet",
                run.folder / "words.parquet",
            )
            settings["thesaurus"] = str(run.folder)
        shards = self.shared.shard_count(self._size / _INSTANCES_A_SHARD)
        return Step(
            f"substitution/{'generate' if recipe.generate else 'rank_slots'}",
            recipe.method,
            settings,
            {"instances": self.instances, "models": models},
            shards,
            files=files,
            tuning={"device": self.shared.device_for(recipe.encoder)},
            needs=Needs(3000 + 2000 * len(models), self._size / shards / 20, 4, gpu),
            costly=True,
        )

    @cached_property
    def _text(self) -> Step:
        return Step(
            "substitution/word_ids",
            self.shared.label,
            {"min_count": self.own.min_count},
            {"sentences": self.shared.sentences},
            needs=self._training(200_000),
        )

    def _training(
        self, words_a_second: float, width: int = 0, threads: int = 1, gpu: bool = False
    ) -> Needs:
        words = self.shared.corpus_words
        kinds = 10 * words**0.55  # Heaps' law, generously
        return Needs(2000 + kinds * width * 16 / 1e6, words / words_a_second / 60, threads, gpu)

    def _context2vec(self, recipe: Recipe) -> Step:
        chosen, gpu = recipe.context2vec, self.shared.on_gpu
        speed = (1e9 if gpu else 3e7) / chosen.size**2 / chosen.epochs
        return Step(
            "substitution/train_context2vec",
            self.shared.label,
            {"options": {**chosen.model_dump(), "seed": recipe.seed}},
            {"text": self._text},
            tuning={"device": self.settings.compute.device},
            needs=self._training(speed, 4 * chosen.size, 8, gpu),
            costly=True,
        )

    def _cbow(self, recipe: Recipe) -> Step:
        cbow = recipe.cbow
        needs = self._training(100_000 / cbow.epochs, cbow.dimensions, cbow.threads or 16)
        options = {"options": {**cbow.model_dump(), "seed": recipe.seed}}
        inputs = {"text": self._text}
        return Step(
            "substitution/cbow", self.shared.label, options, inputs, needs=needs, costly=True
        )

    def _post_trained(self, recipe: Recipe, model: Step, is_dmse: bool) -> Step:
        chosen, words = recipe.pairs, min(recipe.pairs.words, self.shared.corpus_words)
        parses = self.shared.parses(self.shared.sentences, self.own.parser, chosen.words)
        pairs = Step(
            "substitution/dependency_pairs",
            self.shared.label,
            {"min_count": chosen.min_count},
            {"parses": parses, "text": self._text},
            needs=Needs(1500 + words / 10_000, words / 3e6),
        )
        kept = ("dimensions", "window", "threads") if is_dmse else ("negatives", "rate")
        options = {name: model.settings["options"][name] for name in (*kept, "seed")}
        return Step(
            f"substitution/{'dmse' if is_dmse else 'contextualise'}",
            self.shared.label,
            {"options": options | {"epochs": chosen.epochs}},
            {"model": model, "pairs": pairs, "text": self._text if is_dmse else None},
            tuning=model.tuning,
            needs=replace(model.needs, mem_mb=model.needs.mem_mb + words / 5000),
            costly=True,
        )


def publish_substitution(settings: Settings) -> list[Step]:
    if settings.language != "en":
        raise LexloomError("The substitution branch inflects English only. Set language to en.")
    steps, own = SubstitutionSteps(settings), settings.substitution
    recipes = {name: steps.variants.recipe(name) for name in steps.variants.expand(own.methods)}
    steps.variants.recipe(own.baseline)  # a misspelt one would silently drop the tests
    rankings = []
    for name, recipe in recipes.items():
        earlier, models = history(built := steps.build(recipe))
        described = {
            "recipe": recipe.model_dump(include={"method", "seed", "generate"}) | {"steps": earlier}
        }
        inputs: dict[str, Any] = {"scores": built, "instances": steps.instances, "models": models}
        folder = f"{FOLDER}/{name}"
        rankings.append(
            Step("substitution/publish_substitutes", name, described, inputs, published=folder)
        )
    parsed = (x for x in with_ancestors(rankings) if x.inputs.get("sentences") is steps.instances)
    score = Step(
        "substitution/score_substitutes",
        FOLDER,
        {
            "settings": settings.of_branch(FOLDER, "vocabulary", "contexts"),
            "methods": list(recipes),
        },
        {"instances": steps.instances, "rankings": rankings, "parses": next(parsed, None)},
        needs=Needs(2000),
        published=FOLDER,
    )
    return [*rankings, score]
