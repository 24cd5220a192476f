"""The steps of the change branch."""

from dataclasses import replace
from typing import Any, NamedTuple

from lexloom.change.periods.steps import PeriodSteps
from lexloom.change.settings import Variants
from lexloom.encoder import hub
from lexloom.encoder.markers import Marking, marking_of
from lexloom.files.errors import LexloomError
from lexloom.lexicon.languages import MODELLED
from lexloom.settings import methods
from lexloom.settings.schema import DEFAULT_MODEL, MULTILINGUAL_BERT, Encoder
from lexloom.settings.section import merge
from lexloom.settings.variants import Definition, Recipe
from lexloom.steps.methods import method_step
from lexloom.steps.publishing import Folder, history, publish_step
from lexloom.steps.shared import SharedSteps
from lexloom.steps.step import Needs, Step, with_ancestors
from lexloom.steps.vocabulary import distinct_words

_OF_VECTORS = {
    "score": "the cosine distance between its vectors of the two periods",
    "rule": "it moved far more than by chance, and far more than words of its frequency",
}
_OF_USES = {
    "score": "the distance between its uses in the two periods",
    "rule": "its uses fall apart by period, far more than if they are dealt at random",
}
_MOST_THREADS = 16  # gensim gains little from more
USUAL_TARGETS, _USES_FOR_ALL_WORDS = 50, 30
_USES_FOR_FLAGS, _USES_FOR_NEIGHBOURS, _SHOWN_SIDE = 10, 100, 25


class Built(NamedTuple):
    recipe: Recipe
    measures: Step
    aligned: list[Step]  # the spaces of the real periods
    meaning: dict[str, str]  # what its `score` is, and the `rule` by which a word has changed


class ChangeSteps:
    """What methods build on."""

    def __init__(self, shared: SharedSteps) -> None:
        self.settings, self.data = shared.settings, PeriodSteps(shared)
        self.variants = Variants(
            self.settings,
            has_only_uses=self.data.source == "dwug",
            is_modelled=self.data.has_running_text and self.data.language in MODELLED,
        )
        self.candidates = self.data.candidates(self.data.periods, self.settings.change.min_count)
        self._inherited: Definition = {}

    def build(self, name: str, later_seed: int = 0) -> Built:
        recipe = self.variants.recipe(name, outer := self._inherited)
        recipe = recipe.model_copy(update={"seed": (recipe.seed + later_seed) % 2**32})
        method = methods.load("change", recipe.method)
        if hasattr(method, "models"):
            return self._static(recipe, method)
        if not hasattr(method, "plan"):
            return self._contextual(recipe)
        with self.variants.building(name):
            # What it sets holds for its members, unless they set it themselves.
            self._inherited = merge(outer, self.variants.changes(name)) | {"seed": recipe.seed}
            built: Built = method.plan(self, recipe)
            self._inherited = outer
        return built

    def _by_excess(self, recipe: Recipe) -> bool:
        """A whole vocabulary ranked by raw distance has its rarest words at the top."""
        rank_by = recipe.control.rank_by
        return rank_by == "excess" or (rank_by == "auto" and not self.data.targets)

    def _static(self, recipe: Recipe, method: Any) -> Built:
        data, control, after = self.data, recipe.control, recipe.postprocessing
        if (after.pcr or 0) >= recipe.sgns.dimensions:
            raise LexloomError("postprocessing.pcr must be lower than sgns.dimensions.")
        if control.run is False and control.rank_by == "excess":
            raise LexloomError("control.rank_by: excess needs the control. Set control.run: auto.")
        aligned = self._aligned(recipe, method, data.periods, self.candidates)
        inputs = {"spaces": aligned, "candidates": self.candidates}
        settings: dict[str, Any] = {"only_ranked": hasattr(method, "MARKS_WORDS")}
        if after.centre or after.pcr is not None or after.sot is not None:
            settings["postprocessing"] = after.model_dump()
        by_excess = self._by_excess(recipe)
        if (by_excess or not data.targets) if control.run == "auto" else control.run:
            periods = data.shuffled(recipe.seed)
            # Rarer words too, so that the noise is known at every frequency of the real ones.
            min_count = max(self.settings.change.min_count // 4, 1)
            words = data.candidates(periods, min_count, may_be_empty=True)
            spaces = self._aligned(recipe, method, periods, words)
            inputs |= {"shuffled_spaces": spaces, "shuffled_candidates": words}
            settings |= {"threshold": control.threshold, "rank_by_excess": by_excess}
        step = Step("change/distance", recipe.method, settings, inputs, needs=aligned.needs)
        return Built(recipe, step, [aligned], _less_chance(_OF_VECTORS, by_excess))

    def _aligned(self, recipe: Recipe, method: Any, periods: list[Step], words: Step) -> Step:
        pretrained = self._pretrained(recipe, hasattr(method, "NEEDS_START"))

        def train(texts: list[Step], start: Step | None = pretrained, **more: Any) -> Step:
            is_scaled = start and start is pretrained and recipe.pretraining.normalise
            scaling = {"normalise_start": True} if is_scaled else {}
            return self._sgns(recipe, texts, scaling, start=start, **more)

        inputs = {"models": method.models(train, periods, words)}
        needs = Needs(_megabytes(recipe.sgns.dimensions, self.data.words))
        return method_step("change/align", recipe, "align", {}, inputs, needs=needs)

    def _pretrained(self, recipe: Recipe, is_needed: bool) -> Step | None:
        pretraining, source = recipe.pretraining, recipe.pretraining.source
        if source == "none" and is_needed:
            raise LexloomError(
                f"The method '{recipe.method}' compares vectors only through a common start. Set "
                "pretraining.source to diachron or modern."
            )
        if source in ("none", "auto") and not is_needed:
            return None
        share = {"share": pretraining.share} if pretraining.share < 1 else {}
        if source != "modern":
            return self._sgns(recipe, self.data.periods, share)
        if not (corpus := pretraining.corpus):
            raise LexloomError("Modern pre-training needs its text in change.pretraining.corpus.")
        words = self.data.shared(corpus).corpus_words
        return self._sgns(recipe, [self.data.running_text(corpus)], share, words)

    def _sgns(
        self,
        recipe: Recipe,
        periods: list[Step],
        settings: dict[str, Any],
        words: int = 0,
        **inputs: Step | None,
    ) -> Step:
        sgns, words = recipe.sgns, words or self.data.words
        work = words * sgns.epochs * sgns.window * sgns.negatives * (sgns.dimensions + 100)
        threads = sgns.threads or _MOST_THREADS
        return Step(
            "change/sgns",
            periods[0].label,
            {"options": {**sgns.model_dump(), "seed": recipe.seed}, **settings},
            {"periods": periods, "targets": self.data.targets, **inputs},
            needs=Needs(_megabytes(sgns.dimensions, words), work / 2e10 / min(threads, 2), threads),
            costly=True,
        )

    def uses(self, screen: Step | None = None, **settings: Any) -> Step:
        inputs: dict[str, Any] = {"periods": self.data.periods, "candidates": self.candidates}
        inputs["screen"] = None if self.data.targets else screen
        return Step("change/uses", "uses", settings, inputs, needs=self.data.needs(500_000))

    def _contextual(self, recipe: Recipe) -> Built:
        chosen, encoder = recipe.uses, recipe.encoder
        layers, side = encoder.layers, chosen.side
        if marking := _marking(encoder):
            layers, side = [-1], max(side, marking.length)
        uses = self.uses(maximum=chosen.max, side=side, most_words=chosen.words, seed=recipe.seed)
        words = USUAL_TARGETS if self.data.targets else chosen.words
        size = words * 2 * chosen.max * 2 * min(side, 20)
        tokens = self.data.shared([]).tokens(uses, encoder, layers, size)
        if marking:
            tokens = replace(tokens, settings={**tokens.settings, "marking": marking})
        settings = {
            "layers": layers,
            "least_shift": recipe.control.shift,
            "rank_by_excess": self._by_excess(recipe),
            "seed": recipe.seed,
        }
        inputs = {"uses": uses, "tokens": tokens}
        step = method_step("change/usage_distance", recipe, "distance", settings, inputs)
        return Built(recipe, step, [], _less_chance(_OF_USES, self._by_excess(recipe)))


def _less_chance(meaning: dict[str, str], by_excess: bool) -> dict[str, str]:
    return meaning | {"score": meaning["score"] + ", less that of chance" * by_excess}


def _megabytes(dimensions: int, running_words: int) -> float:
    return 1500 + distinct_words(running_words) * dimensions * 24 / 1e6


def _marking(encoder: Encoder) -> Marking | None:
    if encoder.model in (DEFAULT_MODEL, MULTILINGUAL_BERT):
        return None
    try:
        hub.locate(encoder.model, encoder.revision)
    except LexloomError:  # the model's own step says so
        return None
    return marking_of(encoder.model, encoder.revision)


def plan(shared: SharedSteps) -> Step:
    steps, settings = ChangeSteps(shared), shared.settings
    data, names = steps.data, settings.change.methods
    if names == "auto":
        names = ["apd", "prt", "best"] if data.source == "dwug" else ["op", "best"]
    built = {name: steps.build(name) for name in steps.variants.expand(names)}
    rankings, folders = [], {}
    for name, (recipe, measures, aligned, meaning) in built.items():
        inputs: Any = {"measures": measures, "candidates": steps.candidates, "aligned": aligned}
        rankings.append(Step("change/ranking", recipe.method, {}, inputs))
        meta = {"method": recipe.method, "seed": recipe.seed, "steps": history(measures)}
        folders[name] = Folder(rankings[-1:], {"settings": meta, "meaning": meaning})
    # As lists, since a step's settings are sorted by key, and a plot goes by their order.
    swept = {
        name: [[member, *values.items()] for member, values in members.items()]
        for name, members in steps.variants.sweeps.items()
        if len(members) > 1 and members.keys() <= built.keys()
    }
    inputs = {"candidates": steps.candidates, "gold": data.gold, "rankings": rankings}
    chosen, needs = {"methods": list(built), "swept": swept}, Needs(1500, len(built) / 20)
    score = Step("change/score_change", "change", chosen, inputs, needs=needs)
    meta = {"settings": settings.of_branch("change", "contexts", "wordnet"), "source": data.source}
    return publish_step("change", Folder([score, _describe(steps, built, inputs)], meta), folders)


def _describe(steps: ChangeSteps, built: dict[str, Built], inputs: dict[str, Any]) -> Step:
    settings, data = steps.settings, steps.data
    best_first = sorted(built, key=lambda name: name != "best")
    spaces = next((space for name in best_first for space in built[name].aligned), None)
    count = max(settings.change.examples, _USES_FOR_FLAGS if spaces else _USES_FOR_NEIGHBOURS)
    most: int | None = max(method.recipe.uses.words for method in built.values())
    if spaces:
        most = None
    elif any(x.stage == "context_shift" for x in with_ancestors(inputs["rankings"])):
        count, most = max(settings.change.examples, _USES_FOR_ALL_WORDS), None
    uses = steps.uses(maximum=count, side=_SHOWN_SIDE, most_words=most, seed=settings.seed)
    chosen = {"labels": data.labels, "corpora": data.file_names, "language": settings.language}
    return Step(
        "change/describe",
        "change",
        chosen | {"examples": settings.change.examples},
        inputs | {"periods": data.periods, "uses": uses, "spaces": spaces},
        needs=Needs(2 * data.needs(1).mem_mb, 5),
    )
