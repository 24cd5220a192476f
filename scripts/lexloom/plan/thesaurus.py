"""The steps of the thesaurus branch."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from lexloom.files.errors import LexloomError
from lexloom.plan.shared import SharedSteps, user_file
from lexloom.plan.steps import Needs, Step
from lexloom.settings.thesaurus import Recipe, ThesaurusVariants

_PARAGRAM_METHODS = ("gen-agg", "agg-gen-all", "agg-gen-agg")


class Built(NamedTuple):
    """The last steps of one method."""

    recipe: Recipe
    neighbours: Step
    vectors: Step | None
    fused: Sequence[str] = ()


class ThesaurusSteps:
    def __init__(self, shared: SharedSteps) -> None:
        self.shared = shared
        self.variants = ThesaurusVariants(shared.settings)
        self._words = shared.vocabulary_size

    def build(self, name: str, within: tuple[str, ...] = ()) -> Built:
        if name in within:
            raise LexloomError(f"The variant '{name}' is built from itself. Change its 'of'.")
        recipe = self.variants.recipe(name)
        if recipe.method == "combsum":
            fused = self.variants.expand(recipe.fusion.of)
            step = Step(
                "thesaurus/fuse",
                "combsum",
                {"normalisation": recipe.fusion.normalisation, "top": recipe.neighbours.top},
                {
                    "vocabulary": self.shared.vocabulary,
                    "thesauri": [self.build(part, (*within, name)).neighbours for part in fused],
                },
                needs=Needs(1000 + self._words * recipe.neighbours.top * len(fused) / 10_000),
            )
            return Built(recipe, step, None, fused)
        vectors = self._vectors(recipe, (*within, name))
        step = Step(
            "thesaurus/neighbours",
            vectors.label,
            recipe.neighbours.model_dump(),
            {"vectors": vectors},
            tuning={"device": self.shared.settings.compute.device},
            needs=Needs(1500 + self._words / 50, self._words**2 / 5e8, 4, self.shared.on_gpu),
        )
        if recipe.method == "whitened" and recipe.whitening.rerank:
            step = Step(
                "thesaurus/rerank",
                vectors.label,
                {"weight": recipe.whitening.rerank},
                {"vocabulary": self.shared.vocabulary, "neighbours": step, "uses": vectors},
                needs=Needs(1500 + self._words / 40, self._words / 10_000),
            )
        return Built(recipe, step, vectors)

    def _vectors(self, recipe: Recipe, within: tuple[str, ...]) -> Step:
        if recipe.method == "fasttext":
            return self._fasttext(recipe)
        if recipe.method == "retrofit":
            return self._retrofit(recipe, within)
        if recipe.method == "iso":
            return self._alone(recipe, recipe.iso.layers)
        layers = recipe.encoder.layers
        contexts = self.shared.contexts(recipe.contexts, recipe.seed)
        tokens = self.shared.tokens(contexts, recipe.encoder, layers)
        selection = self._selection(recipe, contexts, tokens)
        inputs = {"contexts": contexts, "tokens": tokens, "selection": selection}
        if recipe.method == "whitened":
            return Step(
                "thesaurus/whiten",
                "whitened",
                {"layers": layers, **recipe.whitening.model_dump(exclude={"rerank"})},
                {**inputs, "alone": self._alone(recipe, layers)},
                needs=Needs(1500 + self._words / 25, self._words * recipe.contexts.max / 1e5, 4),
            )
        if self.shared.settings.vocabulary.words:
            inputs["fallback"] = self._alone(recipe, layers)
        if recipe.method not in _PARAGRAM_METHODS:
            return self._vector_step(recipe.method, {"layers": layers}, inputs)
        options = {**recipe.paragram.model_dump(), "seed": recipe.seed}
        pairs = self._words * (recipe.selection.count or recipe.contexts.max) ** 2 / 2
        return self._vector_step(
            recipe.method,
            {"layers": layers, "options": options},
            inputs,
            tuning={"device": self.shared.settings.compute.device},
            needs=Needs(2500, pairs * recipe.paragram.epochs / 5e5, 4, self.shared.on_gpu),
        )

    def _vector_step(
        self, method: str, settings: dict[str, Any], inputs: dict[str, Any], **more: Any
    ) -> Step:
        more.setdefault("needs", Needs(1500 + self._words / 100, self._words / 5000))
        return Step(
            "thesaurus/vectors",
            more.pop("label", method),
            {"method": method, **settings},
            inputs,
            modules=(f"lexloom.thesaurus.methods.{method.replace('-', '_')}",),
            **more,
        )

    def _alone(self, recipe: Recipe, layers: Sequence[int]) -> Step:
        contexts = self.shared.words_alone
        tokens = self.shared.tokens(contexts, recipe.encoder, layers)
        inputs = {"contexts": contexts, "tokens": tokens}
        return self._vector_step("avg", {"layers": layers}, inputs, label="iso")

    def _selection(self, recipe: Recipe, contexts: Step, tokens: Step) -> Step | None:
        strategy, count = recipe.selection.strategy, recipe.selection.count
        if count is None:
            return None
        by_vectors = strategy != "random"
        return Step(
            "thesaurus/selection",
            f"{strategy}-{count}",
            recipe.selection.model_dump()
            | ({"layers": recipe.encoder.layers} if by_vectors else {}),
            {"contexts": contexts, "tokens": tokens if by_vectors else None},
            needs=Needs(1500, self._words * recipe.contexts.max / 500_000),
        )

    def _fasttext(self, recipe: Recipe) -> Step:
        shared, fasttext = self.shared, recipe.fasttext
        if fasttext.vectors:
            file = user_file(fasttext.vectors, "thesaurus.fasttext.vectors")
            megabytes = file.stat().st_size / 1e6
            return Step(
                "thesaurus/load_vectors",
                file.name,
                {"file": str(file)},
                {"vocabulary": shared.vocabulary},
                files=(file,),
                needs=Needs(1500 + 2 * megabytes, megabytes / 300),
            )
        work = shared.corpus_words * fasttext.epochs * fasttext.dimensions / fasttext.threads
        megabytes = min(shared.corpus_words, 1e7) * fasttext.dimensions / 4e5
        return Step(
            "thesaurus/train_fasttext",
            shared.label,
            {**fasttext.model_dump(exclude={"vectors"}), "seed": recipe.seed},
            {"counts": shared.counts, "vocabulary": shared.vocabulary},
            needs=Needs(1500 + megabytes, work / 2e8, fasttext.threads),
            costly=True,
        )

    def _retrofit(self, recipe: Recipe, within: tuple[str, ...]) -> Step:
        retrofit = recipe.retrofit
        if not retrofit.lexicon:
            raise LexloomError("The method 'retrofit' needs a file in thesaurus.retrofit.lexicon.")
        file = user_file(retrofit.lexicon, "thesaurus.retrofit.lexicon")
        start = self.build(retrofit.of, within).vectors
        if start is None:
            raise LexloomError(f"'{retrofit.of}' has no vectors to retrofit. Change retrofit.of.")
        return Step(
            "thesaurus/retrofit",
            "retrofit",
            {**retrofit.model_dump(exclude={"of"}), "lexicon": str(file)},
            {"vectors": start},
            files=(file,),
            needs=Needs(1000 + self._words / 50),
        )
