"""The steps of the thesaurus branch."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from lexloom.files.errors import LexloomError, did_you_mean
from lexloom.files.hashes import digest
from lexloom.lexicon.synsets import OPPOSITE_SYNSETS
from lexloom.lexicon.user_files import read_groups, read_opposites
from lexloom.settings import methods
from lexloom.settings.variants import Recipe, check_name
from lexloom.steps.methods import method_step
from lexloom.steps.publishing import Folder, history, publish_step
from lexloom.steps.shared import SharedSteps
from lexloom.steps.step import LONG_MINUTES, Needs, Step, user_file, with_ancestors
from lexloom.thesaurus.published import TRAININGS
from lexloom.thesaurus.settings import USES, Variants
from lexloom.thesaurus.training.steps import space_weights

FERRETS_CHAIN = (
    *("avg", "pca", "iso", "gen-agg", "agg-gen-all", "agg-gen-agg"),
    *("fasttext", "combsum"),
)


class Built(NamedTuple):
    """The last steps of one method."""

    recipe: Recipe
    neighbours: Step
    vectors: Step | None
    fused: Sequence[str] = ()


def threads_for(minutes: float) -> int:
    """Short jobs lose least time side by side, a core each."""
    return 4 if minutes > LONG_MINUTES else 1


class ThesaurusSteps:
    """What methods build on."""

    def __init__(self, shared: SharedSteps) -> None:
        self.shared, self.variants = shared, Variants(shared.settings)
        self.words = shared.vocabulary_size
        self._device = {"device": shared.device}

    def build(self, name: str) -> Built:
        with self.variants.building(name):
            recipe = self._as_read(self.variants.recipe(name))
            plan = getattr(methods.load("thesaurus", recipe.method), "plan", None)
            return plan(self, recipe) if plan else self.searched(recipe, self._vectors(recipe))

    def _as_read(self, recipe: Recipe) -> Recipe:
        """In a trained space, the encoder is its base model, and has one layer to give."""
        if not (space := space_weights(self.shared, recipe)):
            return recipe
        model, revision, layers = space.base
        base = {"model": model, "revision": revision, "layers": layers[-1:], "keep_layers": []}
        encoder = recipe.encoder.model_copy(update=base | {"storage": "float16"})
        return recipe.model_copy(update={"encoder": encoder})

    def searched(self, recipe: Recipe, vectors: Step, rerank: float = 0) -> Built:
        minutes = self.words**2 / 5e8 + bool(rerank) * self.words / 10_000
        step = Step(
            "thesaurus/neighbours",
            vectors.label,
            recipe.neighbours.model_dump() | ({"rerank": rerank} if rerank else {}),
            {"vectors": vectors},
            tuning=self._device,
            needs=Needs(1500 + self.words / 40, minutes, threads_for(minutes), self.shared.on_gpu),
        )
        return Built(recipe, step, vectors)

    def token_vectors(self, recipe: Recipe) -> dict[str, Step | None]:
        """The inputs of a stage that reads the selected ones."""
        contexts, wanted = self.shared.contexts(recipe.contexts, recipe.seed), recipe.selection
        tokens = self._encoded(contexts, recipe, layers := recipe.encoder.layers)
        by_vectors = wanted.strategy != "random"
        selection = Step(
            "thesaurus/selection",
            f"{wanted.strategy}-{wanted.count}",
            wanted.model_dump() | ({"layers": layers} if by_vectors else {}),
            {"contexts": contexts, "tokens": tokens if by_vectors else None},
            needs=Needs(1500, self.words * recipe.contexts.uses / 500_000),
        )
        takes_all = not wanted.count or (wanted.count >= recipe.contexts.uses and not by_vectors)
        return {
            "contexts": contexts,
            "tokens": tokens,
            "selection": None if takes_all else selection,
        }

    def alone(self, recipe: Recipe, layers: Sequence[int], words: Step | None = None) -> Step:
        contexts = words or self.shared.words_alone
        inputs = {"contexts": contexts, "tokens": self._encoded(contexts, recipe, layers)}
        settings, needs = {"method": "avg", "layers": layers}, Needs(1500 + self.words / 100)
        code = (Path(methods.load("thesaurus", "avg").__file__),)
        return Step("thesaurus/vectors", "iso", settings, inputs, code=code, needs=needs)

    def _encoded(self, contexts: Step, recipe: Recipe, layers: Sequence[int]) -> Step:
        is_cut = recipe.contexts.sampling == "windows" and "maximum" in contexts.settings
        side, space = recipe.contexts.side if is_cut else None, space_weights(self.shared, recipe)
        return self.shared.tokens(
            contexts, recipe.encoder, layers, may_quantise=True, side=side, space=space
        )

    def _vectors(self, recipe: Recipe) -> Step:
        inputs, settings = self.token_vectors(recipe), {"layers": recipe.encoder.layers}
        if self.shared.settings.vocabulary.words or self.shared.abbreviations:
            inputs["fallback"] = self.alone(recipe, recipe.encoder.layers)
        more: dict[str, Any] = {"needs": Needs(1500 + self.words / 100, self.words / 5000)}
        if hasattr(methods.load("thesaurus", recipe.method), "word_vectors"):  # by PARAGRAM
            pairs = self.words * (recipe.selection.count or recipe.contexts.uses) ** 2 / 2
            minutes = pairs * recipe.paragram.epochs / 5e5
            needs = Needs(2500, minutes, threads_for(minutes), self.shared.on_gpu)
            more = {"needs": needs, "tuning": self._device}
            settings = {**settings, "options": recipe.paragram.model_dump() | {"seed": recipe.seed}}
        return method_step("thesaurus/vectors", recipe, "word_vector", settings, inputs, **more)


def plan(shared: SharedSteps) -> Step:
    steps, settings = ThesaurusSteps(shared), shared.settings
    names = settings.thesaurus.methods
    if names == "auto":
        names = ["best"] if settings.corpus else [*FERRETS_CHAIN, "best"]
    built = {name: steps.build(name) for name in steps.variants.expand(names)}
    gold = _gold(shared)
    parts = [_score(steps, built, gold), _words(shared, gold)]
    meta = {"settings": settings.of_branch("thesaurus")}
    folders = {name: _folder(steps, method) for name, method in built.items()}
    return publish_step("thesaurus", Folder(parts, meta), folders)


def _folder(steps: ThesaurusSteps, built: Built) -> Folder:
    parts, vectors = [built.neighbours], built.vectors
    earlier = history(built.neighbours)
    if vectors:
        inputs, needs = {"vectors": vectors}, Needs(1000 + steps.words / 100)
        parts.append(Step("thesaurus/word2vec", vectors.label, {}, inputs, needs=needs))
        parts += (x for x in with_ancestors([built.neighbours]) if x.stage in TRAININGS)
    recipe = built.recipe.model_dump(include={"method", "seed"}) | {
        "layers": vectors.settings.get("layers", []) if vectors else [],
        # The same for methods that differ in layer alone.
        "family": digest([{**step, "layers": None} for step in earlier]),
        "steps": earlier,
        **({"of": list(built.fused)} if built.fused else {}),
    }
    return Folder(parts, {"settings": recipe})


def uses_wordnet(shared: SharedSteps) -> bool:
    """For the vocabulary or the gold, so that another use costs no download."""
    return "wordnet" in _gold(shared).inputs or shared.word_source == "wordnet"


def _gold(shared: SharedSteps) -> Step:
    section, inputs = shared.settings.thesaurus, {"vocabulary": shared.vocabulary}
    if section.gold == "wordnet" or (section.gold == "auto" and shared.settings.language == "en"):
        return Step("thesaurus/gold", "wordnet", {}, {**inputs, "wordnet": shared.wordnet})
    if section.gold in (None, "auto", "none"):
        return Step("thesaurus/gold", "none", {}, inputs)
    path = (file := user_file(section.gold, "thesaurus.gold")).files[0]
    chosen = {"file": file, "layout": section.gold_layout}
    return Step("thesaurus/gold", path.name, chosen, inputs, check=partial(read_groups, path))


def _score(thesaurus: ThesaurusSteps, built: dict[str, Built], gold: Step) -> Step:
    shared, settings = thesaurus.shared, thesaurus.shared.settings.thesaurus
    thesaurus.variants.recipe(settings.baseline)  # a misspelt one would silently drop the tests
    pairs = [(name, part) for name, method in built.items() for part in method.fused]
    if settings.baseline in built:
        pairs += [(name, settings.baseline) for name in built if name != settings.baseline]
    scored = built | {part: thesaurus.build(part) for _, part in pairs}
    tables = {name: thesaurus.variants.expand(rows) for name, rows in settings.tables.items()}
    for table, rows in tables.items():
        check_name(table)
        known = [f"{name}{half}" for name in built for half in ("", ":high", ":low")]
        for row in set(rows).difference(known):
            raise LexloomError(
                f"The table '{table}' has the row '{row}', which is not in thesaurus.methods. "
                + did_you_mean(row, known)
            )
    return Step(
        "thesaurus/score",
        "thesaurus",
        {
            "names": list(scored),
            "methods": list(built),
            "baseline": settings.baseline,
            "pairs": list(dict.fromkeys(pairs)),
            "tables": tables,
        },
        {
            "vocabulary": shared.vocabulary,
            "gold": gold,
            "thesauri": [method.neighbours for method in scored.values()],
        },
        needs=Needs(1000 + shared.vocabulary_size / 50, shared.vocabulary_size * len(scored) / 1e5),
    )


def _words(shared: SharedSteps, gold: Step) -> Step:
    settings, section = shared.settings, shared.settings.thesaurus
    has_wordnet = section.antonyms == "wordnet" or (
        section.antonyms == "auto" and uses_wordnet(shared)
    )
    contexts = settings.contexts
    if not contexts.max:  # the sample of `best`, unless that is too small
        contexts = contexts.model_copy(update={"max": max(USES, section.examples)})
    chosen = {"corpus": shared.file_names, "language": settings.language}
    check = None
    if section.antonyms not in ("auto", "wordnet", "none"):
        chosen["opposites"] = file = user_file(section.antonyms, "thesaurus.antonyms")
        check = partial(read_opposites, file.files[0], or_rows=True)
    elif section.antonyms == "auto" and "file" in gold.settings:
        chosen["thesaurus"] = gold.settings["file"]
    return Step(
        "thesaurus/words",
        shared.label,
        chosen | {"examples": section.examples},
        {
            "vocabulary": shared.vocabulary,
            "contexts": shared.contexts(contexts, settings.seed),
            "gold": gold,
            "wordnet": shared.wordnet if has_wordnet and settings.language == "en" else None,
        },
        needs=Needs(1500 + shared.vocabulary_size * contexts.uses / 5000),
        check=check,
        code=(OPPOSITE_SYNSETS,),
    )
