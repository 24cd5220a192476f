"""The steps of the substitution branch."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from lexloom.files.errors import LexloomError
from lexloom.files.tree import ROOT
from lexloom.published.branch import WORDS
from lexloom.sense_space.weights import shipped
from lexloom.settings import methods
from lexloom.steps.methods import method_step
from lexloom.steps.publishing import Folder, history, publish_step
from lexloom.steps.shared import SharedSteps, model_step
from lexloom.steps.step import Needs, Step, UserFiles, user_file, with_ancestors
from lexloom.steps.vocabulary import distinct_words
from lexloom.substitution.benchmarks import layout
from lexloom.substitution.levels import Levels
from lexloom.substitution.methods.weighed import WEIGHTS
from lexloom.substitution.published import ThesaurusRun
from lexloom.substitution.settings import Recipe, Variants

_INSTANCES_A_SHARD = 1000
_BYTES_AN_INSTANCE = 1000  # in a benchmark's files, roughly


class SubstitutionSteps:
    """What methods build on."""

    def __init__(self, shared: SharedSteps) -> None:
        section = shared.settings.substitution
        self.shared, self.section = shared, section
        data = section.data and Path(section.data).expanduser()
        files = layout.files_on_disk(data) if data else []
        levels = [user_file(name, "substitution.levels") for name in section.levels]
        chosen = section.model_dump(include={"split", "sample"}) | {"seed": shared.settings.seed}
        chosen["data"] = data and UserFiles(str(data), files, [file.name for file in files])
        self.instances = Step(
            "substitution/instances",
            data.name if data else "demonstration",
            {"level_files": levels, **chosen},
            needs=Needs(2000),
            check=lambda: (Levels(x.files[0] for x in levels), data and layout.check(data)),
        )
        size = sum(file.stat().st_size for file in files) // _BYTES_AN_INSTANCE + 20
        self._size = min(size, section.sample or size)

    def build(self, recipe: Recipe) -> Step:
        if recipe.generate and recipe.method != "weighed":
            raise LexloomError(f"Only the method weighed can generate, not {recipe.method}.")
        if methods.is_file(recipe.method):
            inputs, needs = {"instances": self.instances}, Needs(4000, self._size / 20, 4)
            return method_step("substitution/rank_own", recipe, "scores", {}, inputs, needs=needs)
        method = methods.load("substitution", recipe.method)
        if hasattr(method, "models"):
            return self._in_slots(recipe, method.models(recipe))
        step: Step = method.plan(self, recipe)
        return step

    def _in_slots(self, recipe: Recipe, models: Mapping[str, tuple[str, str | None]]) -> Step:
        is_weighed = recipe.method == "weighed"  # what int8 costs is known for that alone
        encoder = self.shared.resolved(recipe.encoder, [recipe.encoder.model] * is_weighed)
        gpu = self.shared.on_gpu and encoder.precision != "int8"
        settings = {"slot": recipe.slot.model_dump(), "precision": encoder.precision}
        inputs = {part: model_step(*model) for part, model in models.items()}
        if is_weighed:
            # The sense space's weights count in the key too, though the script finds them itself.
            files = [ROOT / WEIGHTS, shipped("en")] if "senses" in models else [ROOT / WEIGHTS]
            inputs["wordnet"] = self.shared.wordnet
            settings |= {"weights": UserFiles(WEIGHTS, files, []), "generate": recipe.generate}
        if recipe.generate and self.section.thesaurus:
            run = ThesaurusRun(self.section.thesaurus)
            tables = [run.folder / run.neighbours, run.folder / WORDS]
            settings["thesaurus"] = UserFiles(str(run.folder), tables, [])
        shards = self.shared.shard_count(self._size / _INSTANCES_A_SHARD)
        return Step(
            "substitution/rank_slots",
            recipe.method,
            settings,
            {"instances": self.instances, **inputs},
            shards,
            tuning={"device": self.shared.device_for(encoder)},
            needs=Needs(3000 + 2000 * len(models), self._size / shards / 20, 4, gpu),
            costly=True,
        )

    @cached_property
    def text(self) -> Step:
        settings, needs = {"min_count": self.section.min_count}, self.training(200_000)
        inputs = {"sentences": self.shared.sentences}
        return Step("substitution/word_ids", self.shared.label, settings, inputs, needs=needs)

    def training(self, speed: float, width: int = 0, threads: int = 1, gpu: bool = False) -> Needs:
        """At `speed` words a second."""
        words = self.shared.corpus_words
        return Needs(
            2000 + distinct_words(words) * width * 16 / 1e6, words / speed / 60, threads, gpu
        )

    def post_trained(self, stage: str, recipe: Recipe, model: Step, kept: Sequence[str]) -> Step:
        """Vectors for words with their dependency-words, trained with the `kept` options."""
        chosen, words = recipe.pairs, min(recipe.pairs.words, self.shared.corpus_words)
        parses = self.shared.parses(self.shared.sentences, self.section.parser, chosen.words)
        pairs = Step(
            "substitution/dependency_pairs",
            self.shared.label,
            {"min_count": chosen.min_count},
            {"parses": parses, "text": self.text},
            needs=Needs(1500 + words / 10_000, words / 3e6),
        )
        options = {name: model.settings["options"][name] for name in (*kept, "seed")}
        return Step(
            f"substitution/{stage}",
            self.shared.label,
            {"options": options | {"epochs": chosen.epochs}},
            {"model": model, "pairs": pairs},
            tuning=model.tuning,
            needs=model.needs._replace(mem_mb=model.needs.mem_mb + words / 5000),
            costly=True,
        )

    def ranked(self, recipe: Recipe, model: Step, pairs: Step | None = None) -> Step:
        inputs = {"instances": self.instances, "text": self.text, "model": model}
        if pairs:
            parses = self.shared.parses(self.instances, self.section.parser)
            inputs |= {"pair_vectors": pairs, "parses": parses}
        needs = Needs(1000 + model.needs.mem_mb, self._size / 1000)
        return method_step("substitution/rank_trained", recipe, "", {}, inputs, needs=needs)


def plan(shared: SharedSteps) -> Step:
    settings, section = shared.settings, shared.settings.substitution
    if settings.language != "en":
        raise LexloomError("The substitution branch inflects English only. Set language to en.")
    steps, variants = SubstitutionSteps(shared), Variants(settings)
    recipes = {name: variants.recipe(name) for name in variants.expand(section.methods)}
    variants.recipe(section.baseline)  # a misspelt one would silently drop the tests
    rankings, folders, generated = [], {}, [x for x, recipe in recipes.items() if recipe.generate]
    for name, recipe in recipes.items():
        scores = steps.build(recipe)
        meta = recipe.model_dump(include={"method", "seed", "generate"})
        inputs = {"scores": scores, "instances": steps.instances}
        rankings.append(Step("substitution/substitutes", scores.label, {}, inputs))
        folders[name] = Folder(rankings[-1:], {"settings": meta | {"steps": history(scores)}})
    parsed = (x for x in with_ancestors(rankings) if x.inputs.get("sentences") is steps.instances)
    score = Step(
        "substitution/score_substitutes",
        "substitution",
        {"methods": list(recipes), "generated": generated, "baseline": section.baseline},
        {"instances": steps.instances, "rankings": rankings, "parses": next(parsed, None)},
        needs=Needs(2000),
    )
    meta = {"settings": settings.of_branch("substitution", "vocabulary", "contexts")}
    return publish_step("substitution", Folder([score], meta), folders)
