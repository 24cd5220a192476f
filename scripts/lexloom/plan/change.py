"""The steps of each method of the change branch."""

from typing import Any, NamedTuple

from lexloom.files.errors import LexloomError
from lexloom.plan.change_data import ChangeData
from lexloom.plan.steps import Needs, Step
from lexloom.settings.change import CONTEXTUAL, ChangeVariants, Recipe
from lexloom.settings.schema import Settings
from lexloom.settings.section import merge
from lexloom.settings.variants import Definition

_MOST_THREADS = 16  # gensim gains little from more
_USUAL_TARGETS = 50


class Built(NamedTuple):
    recipe: Recipe
    measures: Step
    aligned: list[Step]  # the spaces of the real periods, before post-processing


class ChangeSteps:
    def __init__(self, settings: Settings) -> None:
        self.settings, self.data = settings, ChangeData(settings)
        self.variants = ChangeVariants(settings, has_only_uses=self.data.source == "dwug")
        self.candidates = self.data.candidates(self.data.periods, settings.change.min_count)

    def build(
        self, name: str, within: tuple[str, ...] = (), inherited: Definition | None = None
    ) -> Built:
        if name in within:
            raise LexloomError(f"The variant '{name}' is built from itself. Change its 'of'.")
        recipe = self.variants.recipe(name, inherited)
        if recipe.method in CONTEXTUAL:
            return Built(recipe, self._contextual(recipe), [])
        if recipe.method != "ensemble":
            return self._static(recipe)
        # What an ensemble sets holds for its members, unless they set it themselves.
        passed_on = merge(inherited or {}, self.variants.changes(name))
        members = self.variants.expand(recipe.ensemble.of)
        parts = [self.build(member, (*within, name), passed_on) for member in members]
        step = Step("change/ensemble", "ensemble", {}, {"members": [x.measures for x in parts]})
        return Built(recipe, step, [space for part in parts for space in part.aligned])

    def _by_excess(self, recipe: Recipe) -> bool:
        """A whole vocabulary ranked by raw distance has its rarest words at the top."""
        rank_by = recipe.control.rank_by
        return rank_by == "excess" or (rank_by == "auto" and not self.data.targets)

    def _static(self, recipe: Recipe) -> Built:
        data, control = self.data, recipe.control
        aligned = self._aligned(recipe, data.periods, self.candidates)
        distances = self._distances(recipe, aligned, self.candidates)
        if control.run is False and control.rank_by == "excess":
            raise LexloomError(
                "control.rank_by: excess needs the control. Set control.run to auto."
            )
        is_needed = self._by_excess(recipe) or not data.targets
        if not (is_needed if control.run == "auto" else control.run):
            return Built(recipe, distances, [aligned])
        periods = [
            Step(
                "change/shuffle",
                period.label,
                {"period": n, "seed": recipe.seed},
                {"periods": data.periods},
                needs=data.needs(500_000),
            )
            for n, period in enumerate(data.periods, 1)
        ]
        # Rarer words too, so that the noise is known at every frequency that the real ones have.
        words = data.candidates(
            periods, max(self.settings.change.min_count // 4, 1), may_be_empty=True
        )
        shuffled = self._distances(recipe, self._aligned(recipe, periods, words), words)
        step = Step(
            "change/control",
            recipe.method,
            {"threshold": control.threshold, "rank_by_excess": self._by_excess(recipe)},
            {
                "candidates": self.candidates,
                "distances": distances,
                "shuffled_candidates": words,
                "shuffled_distances": shuffled,
            },
        )
        return Built(recipe, step, [aligned])

    def _aligned(self, recipe: Recipe, periods: list[Step], words: Step) -> Step:
        start = self._pretrained(recipe)
        fresh = {"normalise_start": True} if start and recipe.pretraining.normalise else {}
        if recipe.method == "wi":
            models = [self._sgns(recipe, periods, fresh, start=start, inject=words)]
        else:
            models = [self._sgns(recipe, periods[:1], fresh, start=start)]
            if recipe.method == "vi":
                start, fresh = models[0], {}
            models.append(self._sgns(recipe, periods[1:], fresh, start=start))
        settings, inputs = {"rotate": recipe.method == "op"}, {"models": models}
        return Step("change/align", recipe.method, settings, inputs, needs=self._matrices(recipe))

    def _pretrained(self, recipe: Recipe) -> Step | None:
        pretraining, source = recipe.pretraining, recipe.pretraining.source
        if source == "auto":
            source = "diachron" if recipe.method == "no" else "none"
        if source == "none":
            if recipe.method == "no":
                raise LexloomError(
                    "The method 'no' compares vectors only through a common start. Set "
                    "pretraining.source to diachron or modern."
                )
            return None
        share = {"share": pretraining.share} if pretraining.share < 1 else {}
        if source == "diachron":
            return self._sgns(recipe, self.data.periods, share)
        if not pretraining.corpus:
            raise LexloomError("Modern pre-training needs its text in change.pretraining.corpus.")
        text, size = (
            self.data.running_text(pretraining.corpus),
            self.data.size_of(pretraining.corpus),
        )
        return self._sgns(recipe, [text], share, size)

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
            needs=Needs(
                self._matrices(recipe, words).mem_mb, work / 2e10 / min(threads, 2), threads
            ),
            costly=True,
        )

    def _matrices(self, recipe: Recipe, words: int = 0) -> Needs:
        kinds = 20 * (words or self.data.words) ** 0.55  # Heaps' law, generously
        return Needs(1500 + kinds * recipe.sgns.dimensions * 24 / 1e6)

    def _distances(self, recipe: Recipe, spaces: Step, words: Step) -> Step:
        after, needs = recipe.postprocessing, self._matrices(recipe)
        if (after.pcr or 0) >= recipe.sgns.dimensions:
            raise LexloomError("postprocessing.pcr must be lower than sgns.dimensions.")
        if after.centre or after.pcr is not None or after.sot is not None:
            inputs = {"spaces": spaces}
            spaces = Step(
                "change/postprocess", spaces.label, after.model_dump(), inputs, needs=needs
            )
        # Under word injection, a word that is not marked has one vector for both periods.
        settings = {"only_ranked": recipe.method == "wi"}
        inputs = {"spaces": spaces, "candidates": words}
        return Step("change/distance", spaces.label, settings, inputs, needs=needs)

    def uses(self, **settings: Any) -> Step:
        inputs: dict[str, Any] = {"periods": self.data.periods, "candidates": self.candidates}
        return Step("change/uses", "uses", settings, inputs, needs=self.data.needs(500_000))

    def _contextual(self, recipe: Recipe) -> Step:
        chosen, layers = recipe.uses, recipe.encoder.layers
        uses = self.uses(
            maximum=chosen.max, side=chosen.side, most_words=chosen.words, seed=recipe.seed
        )
        words = _USUAL_TARGETS if self.data.targets else chosen.words
        size = words * 2 * chosen.max * 2 * min(chosen.side, 20)
        tokens = self.data.shared([]).tokens(uses, recipe.encoder, layers, size)
        settings = {
            "method": recipe.method,
            "layers": layers,
            "least_shift": recipe.control.shift,
            "rank_by_excess": self._by_excess(recipe),
            "seed": recipe.seed,
        }
        return Step(
            "change/usage_distance", recipe.method, settings, {"uses": uses, "tokens": tokens}
        )
