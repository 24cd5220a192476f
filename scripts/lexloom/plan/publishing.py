"""The last steps of the thesaurus branch: scores, and the files at their public paths."""

from lexloom.files.errors import LexloomError, did_you_mean
from lexloom.plan.shared import SharedSteps, user_file
from lexloom.plan.steps import Needs, Step, digest, history
from lexloom.plan.thesaurus import Built, ThesaurusSteps
from lexloom.settings.schema import Settings
from lexloom.settings.variants import check_name

FOLDER = "thesaurus"


def publish_thesaurus(settings: Settings) -> list[Step]:
    shared = SharedSteps(settings)
    thesaurus = ThesaurusSteps(shared)
    names = thesaurus.variants.expand(shared.settings.thesaurus.methods)
    built = {name: thesaurus.build(name) for name in names}
    gold = _gold(shared)
    steps = [step for name in names for step in _publish(shared, name, built[name])]
    steps += [_score(thesaurus, built, gold), _words(shared, names, gold)]
    return steps


def _publish(shared: SharedSteps, name: str, built: Built) -> list[Step]:
    folder = f"{FOLDER}/{name}"
    earlier, models = history(built.neighbours)
    recipe = built.recipe
    but_layers = [{**step, "layers": None} for step in earlier]
    settings = {
        "recipe": {
            "method": recipe.method,
            "seed": recipe.seed,
            "layers": built.vectors.settings.get("layers", []) if built.vectors else [],
            "family": digest(but_layers),  # the same for methods that differ in layer alone
            "steps": earlier,
        },
        "has_vectors": built.vectors is not None,
    }
    inputs: dict[str, Step | list[Step]] = {"neighbours": built.neighbours, "models": models}
    steps = [Step("thesaurus/publish", name, settings, inputs, published=folder)]
    if built.vectors:
        inputs = {"vectors": built.vectors}
        needs = Needs(1000 + shared.vocabulary_size / 100)
        steps.append(
            Step("thesaurus/publish_vectors", name, {}, inputs, needs=needs, published=folder)
        )
    return steps


def _uses_wordnet(shared: SharedSteps) -> bool:
    settings = shared.settings
    return settings.thesaurus.gold == "wordnet" or (
        settings.thesaurus.gold == "auto" and settings.language == "en"
    )


def _gold(shared: SharedSteps) -> Step:
    settings, inputs = shared.settings.thesaurus, {"vocabulary": shared.vocabulary}
    if _uses_wordnet(shared):
        return Step("thesaurus/gold", "wordnet", {}, {**inputs, "wordnet": shared.wordnet})
    if settings.gold is None or settings.gold in ("auto", "none"):
        return Step("thesaurus/gold", "none", {}, inputs)
    file = user_file(settings.gold, "thesaurus.gold")
    chosen = {"file": str(file), "layout": settings.gold_layout}
    return Step("thesaurus/gold", file.name, chosen, inputs, files=(file,))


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
        FOLDER,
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
        published=FOLDER,
    )


def _words(shared: SharedSteps, methods: list[str], gold: Step) -> Step:
    settings = shared.settings
    antonyms = settings.thesaurus.antonyms
    used_anyway = _uses_wordnet(shared) or shared.word_source == "wordnet"
    has_wordnet = antonyms == "wordnet" or (antonyms == "auto" and used_anyway)
    return Step(
        "thesaurus/publish_words",
        FOLDER,
        {
            "settings": settings.of_branch(FOLDER),
            "methods": methods,
        },
        {
            "vocabulary": shared.vocabulary,
            "contexts": shared.contexts(settings.contexts, settings.seed),
            "gold": gold,
            "wordnet": shared.wordnet if has_wordnet and settings.language == "en" else None,
        },
        needs=Needs(1500 + shared.vocabulary_size * settings.contexts.max / 5000),
        published=FOLDER,
    )
