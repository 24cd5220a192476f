"""The steps of the search branch."""

from functools import partial
from pathlib import Path
from typing import Any

from lexloom.corpus import sources
from lexloom.files.errors import LexloomError
from lexloom.files.tree import ROOT
from lexloom.lexicon.function_words import ANALYSERS
from lexloom.lexicon.segmenting import UNSPACED
from lexloom.lexicon.user_files import read_word_list
from lexloom.pairs import relations
from lexloom.published.branch import PublishedBranch
from lexloom.search.inputs import judgements
from lexloom.search.inputs.query_log import read_log
from lexloom.search.settings import MODEL, Recipe, Variants
from lexloom.sense_space.weights import Base, for_synonyms
from lexloom.settings.schema import Encoder
from lexloom.steps.methods import method_step
from lexloom.steps.publishing import Folder, history, publish_step
from lexloom.steps.shared import SharedSteps, model_step
from lexloom.steps.spaces import Space, stored_weights
from lexloom.steps.step import Needs, Step, UserFiles, user_file

MOST_WORDS = 100_000_000  # the index is held in memory
WEIGHTS = "resources/search/weights.json"


def plan(shared: SharedSteps) -> Step:
    settings, search, variants = shared.settings, shared.settings.search, Variants(shared.settings)
    if settings.language in UNSPACED:
        raise LexloomError(
            f"Search needs spaces between words, and '{settings.language}' has none."
        )
    folder = Path(search.data).expanduser() if search.data else None
    if folder and not settings.corpus and (documents := judgements.find(folder, "corpus")):
        shared = SharedSteps(settings.model_copy(update={"corpus": [str(documents)]}), shared.host)
    data = folder and UserFiles(
        str(folder), files := judgements.files(folder), sources.endings(files)
    )
    log = search.queries and user_file(search.queries, "search.queries")
    _check_apart(shared, [*(data.files if data else ()), *(log.files if log else ())])
    index = _index(shared)
    inputs = {"index": index, "candidates": _candidates(shared, index, log)}
    names = ["best", *["tuned"] * bool(data)] if search.methods == "auto" else search.methods
    weighed, folders = {}, {}
    for name in variants.expand(names):
        recipe = variants.recipe(name)
        weighed[name] = step = _weigh(shared, recipe, inputs, {"log": log, "data": data})
        described = recipe.model_dump(exclude={"encoder"}) | {"steps": history(step)}
        folders[name] = Folder([step], {"settings": described})
    score = Step(
        "search/score_search",
        index.label,
        {"methods": list(weighed), "data": data, "seed": settings.seed},
        {"index": index, "tried": list(weighed.values()), "wordnet": _wordnet(shared)},
        needs=index.needs,
        check=partial(judgements.read_judgements, folder) if folder else None,
    )
    recorded = settings.of_branch("search") | settings.model_dump(
        include={"thesaurus": {"decisions"}}
    )
    return publish_step("search", Folder([score], {"settings": recorded}), folders)


def _wordnet(shared: SharedSteps) -> Step | None:
    return shared.wordnet if shared.settings.language == "en" else None


def _check_apart(shared: SharedSteps, queries: list[Path]) -> None:
    if inside := set(map(Path.resolve, queries)) & set(map(Path.resolve, shared.files)):
        raise LexloomError(
            f"The corpus takes in {min(inside).name}, so queries would count as documents. Move "
            "that file, or set 'corpus' to the documents alone."
        )


def _index(shared: SharedSteps) -> Step:
    if (words := shared.corpus_words) > MOST_WORDS:
        raise LexloomError(
            f"The corpus has about {words:,} words, and search takes {MOST_WORDS:,}. Give it a "
            "sample of the documents: the rules serve them all."
        )
    needs = Needs(2500 + words / 10_000, 5 + words / 1e6)

    def check() -> None:
        from lexloom.steps.corpus_checks import CorpusChecks  # it loads every format's parser

        CorpusChecks(shared.settings, shared.files, whole=True).reading()

    return Step(
        "search/index_documents",
        shared.label,
        shared.reading,
        needs=needs,
        check=check,
        code=(ANALYSERS,),
    )


def _candidates(shared: SharedSteps, index: Step, log: UserFiles | None) -> Step:
    settings, search = shared.settings, shared.settings.search
    model, chosen = Base(search.model or MODEL, None, []), dict[str, Any]()
    if settings.language != "en" and not search.model:
        weights = stored_weights(Space(), "search", for_synonyms(settings.language))
        model, chosen = weights.base, {**weights.settings}
    encoder = Encoder(model=model.model, precision=settings.encoder.precision)
    encoder = shared.resolved(encoder, [model.model])
    chosen |= {"log": log, "precision": encoder.precision}
    if search.thesaurus:
        run = PublishedBranch(search.thesaurus, "thesaurus", "thesaurus", "lexloom run")
        if not run.holds(name := f"{run.choose_method(None)}/{relations.FILE}"):
            raise LexloomError("search.thesaurus has no relations. Build it with the method best.")
        chosen["thesaurus"] = user_file(str(run.folder / name), "search.thesaurus")
    return Step(
        "search/rule_candidates",
        index.label,
        chosen,
        {"index": index, "wordnet": _wordnet(shared), "model": model_step(*model[:2])},
        tuning={"device": shared.device_for(encoder)},
        needs=index.needs._replace(threads=4, gpu=shared.on_gpu and encoder.precision != "int8"),
        check=partial(read_log, log.files[0]) if log else None,
    )


def _weigh(
    shared: SharedSteps, recipe: Recipe, inputs: dict[str, Step], queries: dict[str, Any]
) -> Step:
    if recipe.tune and not (queries["data"] and recipe.method == "learnt"):
        raise LexloomError("Tuning needs the method learnt, and judgements in search.data.")
    chosen = {"limits": [recipe.least, recipe.most, recipe.rare], "tune": recipe.tune, **queries}
    chosen["weights"] = UserFiles(WEIGHTS, [ROOT / WEIGHTS], [])
    check = None
    if listed := shared.settings.search.protect:
        chosen["protect"] = file = user_file(listed, "search.protect")
        check = partial(read_word_list, file.files[0])
    needs = inputs["index"].needs
    return method_step(
        "search/weigh_rules", recipe, "strengths", chosen, inputs, needs=needs, check=check
    )
