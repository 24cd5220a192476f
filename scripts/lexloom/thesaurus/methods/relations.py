"""Finds near words, then judges how each is related and ranks by the chance that it means the same.

To find them, it averages a word's vectors in its sentences and plays down what varies between
them, as the method `whitened` does. The judge is a small trained classifier.
"""

from typing import Any, Literal

from lexloom.files.errors import LexloomError
from lexloom.files.tree import ROOT
from lexloom.pairs.relations import WEIGHTS
from lexloom.settings.schema import Encoder
from lexloom.settings.section import Section
from lexloom.settings.variants import Recipe
from lexloom.steps.shared import model_step
from lexloom.steps.spaces import TRAIN, Space
from lexloom.steps.step import Needs, Step, UserFiles, user_file
from lexloom.thesaurus.methods import whitened
from lexloom.thesaurus.relations.model.stocks import ENGLISH_STOCK, FULL_STOCK, read_stocks
from lexloom.thesaurus.settings import FROZEN_MPNET, SHIPPED
from lexloom.thesaurus.steps import Built, ThesaurusSteps, uses_wordnet

_SHIPPED = "resources/relations"
_MULTILINGUAL = "multilingual.safetensors"
_CANDIDATES = 100  # the weights expect lists of this length
T5 = Encoder(
    model="sentence-transformers/sentence-t5-base",
    revision="fc5d4628481afbbaaacd7af6bb07cf9d3865f781",
    layers=[12],
    precision="float32",  # T5 overflows in float16, and has no int8 path
)
ENTAILMENT = ("cross-encoder/nli-MiniLM2-L6-H768", "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d")
MULTILINGUAL_ENTAILMENT = (
    "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli",
    "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c",
)


class Relations(Section):
    lexicon: Literal["auto", "wordnet", "none"] = "auto"
    second_opinion: bool = False
    weights: str | None = None
    leave_out: list[str] = []


def plan(steps: ThesaurusSteps, recipe: Recipe) -> Built:
    shared, section, top = steps.shared, recipe.relations, recipe.neighbours.top
    language = shared.settings.language
    if language != "en" and (section.lexicon == "wordnet" or section.weights == TRAIN):
        raise LexloomError("WordNet is English only. Correct the settings in thesaurus.relations.")
    longer = recipe.neighbours.model_copy(update={"top": max(top, _CANDIDATES)})
    near = whitened.plan(steps, recipe.model_copy(update={"neighbours": longer}))
    knows_encoder, wants_second = _evidence_wanted(recipe)
    asks_entailment, asks_second = knows_encoder, language == "en" and wants_second
    sources: dict[str, Any] = {
        "vocabulary": shared.vocabulary,
        "counts": shared.counts,
        "neighbours": near.neighbours,
        "uses": near.vectors,
        "alone": _alone(steps, recipe) if asks_second else None,
    }
    threads = 4 if asks_entailment else 1  # only the check of entailment gains by more
    memory, pace = (3000, 1000) if asks_entailment and language != "en" else (2000, 2000)
    needs = Needs(memory + steps.words * longer.top / 1200, steps.words / pace, threads)
    trained = _trained(steps, recipe, sources, needs) if section.weights == TRAIN else None
    has_wordnet = uses_wordnet(shared) or shared.settings.thesaurus.antonyms == "wordnet"
    looks_up = section.lexicon == "wordnet" or (section.lexicon == "auto" and has_wordnet)
    settings: dict[str, Any] = {"language": language, "top": top, "checks": _file("checks.json")}
    settings["knows_encoder"] = knows_encoder
    if not trained:
        usual = WEIGHTS if language == "en" else _MULTILINGUAL
        settings |= {"weights": _file(usual, section.weights), "shipped": not section.weights}
    inputs = sources | {"abbreviations": shared.abbreviations, "trained": trained}
    if asks_entailment:
        inputs["model"] = model_step(*(ENTAILMENT if language == "en" else MULTILINGUAL_ENTAILMENT))
    if looks_up and language == "en":
        inputs["wordnet"] = shared.wordnet
    label, others = near.neighbours.label, {*settings, *inputs, "weights", "shipped"} - {"model"}
    varying = (*others, "wordnet") if asks_entailment else ()  # that depends on its model alone
    typed = Step("thesaurus/relations", label, settings, inputs, needs=needs, varying=varying)
    return Built(recipe, typed, near.vectors)


def _evidence_wanted(recipe: Recipe) -> tuple[bool, bool]:
    """Whether the weights have an English classifier for this encoder, and use a second opinion."""
    section, is_trained = recipe.relations, bool(recipe.space.weights)
    if not section.weights:
        return (is_usual := recipe.space.weights == SHIPPED), is_usual and section.second_opinion
    second, suits = section.second_opinion, True
    if section.weights != TRAIN:
        stocks = read_stocks(_file(WEIGHTS, section.weights).files[0])
        if second and FULL_STOCK not in stocks:
            raise LexloomError(
                f"'{section.weights}' was trained without a second opinion. Train it again, or set "
                "thesaurus.relations.second_opinion to false."
            )
        second, suits = FULL_STOCK in stocks, (ENGLISH_STOCK in stocks) == is_trained
    is_mpnet = all(getattr(recipe.encoder, x) == FROZEN_MPNET[x] for x in ("model", "layers"))
    knows = suits and (is_trained or (is_mpnet and second))
    return knows, knows and second


def _alone(steps: ThesaurusSteps, recipe: Recipe, words: Step | None = None) -> list[Step]:
    """The second opinion: each word alone, by two models as they are."""
    mpnet = Encoder.model_validate(
        FROZEN_MPNET | {"precision": recipe.encoder.precision, "storage": "float16"}
    )
    frozen = (recipe.model_copy(update={"encoder": x, "space": Space()}) for x in (mpnet, T5))
    return [steps.alone(x, x.encoder.layers, words) for x in frozen]


def _file(name: str, given: str | None = None) -> UserFiles:
    """A shipped file counts by its content, and goes by its place in the workflow's tree."""
    if given:
        return user_file(given, "thesaurus.relations.weights")
    return UserFiles(f"{_SHIPPED}/{name}", [ROOT / _SHIPPED / name], [])


def _trained(steps: ThesaurusSteps, recipe: Recipe, sources: dict[str, Any], needs: Needs) -> Step:
    shared, inputs = steps.shared, sources | {"wordnet": steps.shared.wordnet}
    if sources["alone"]:
        excluded = {"exclude": shared.vocabulary.settings.get("exclude")}
        groups = Step("thesaurus/synonym_groups", "wordnet", excluded, {"wordnet": shared.wordnet})
        inputs |= {"groups": groups, "members": _alone(steps, recipe, groups)}
    leave_out = [user_file(x, "thesaurus.relations.leave_out") for x in recipe.relations.leave_out]
    settings = {"seed": recipe.seed, "leave_out": leave_out, "judged": _file("judged.tsv")}
    settings["trained_encoder"] = bool(recipe.space.weights)
    needs = needs._replace(mem_mb=needs.mem_mb + 2000, minutes=needs.minutes + 20)
    return Step("thesaurus/train_relations", shared.label, settings, inputs, needs=needs)
