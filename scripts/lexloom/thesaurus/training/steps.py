"""The weights of a recipe's trained encoder, and the step that trains them."""

from lexloom.sense_space.weights import Base, for_synonyms
from lexloom.settings.schema import MULTILINGUAL_MPNET, PARAPHRASE_MPNET, Encoder
from lexloom.settings.variants import Recipe
from lexloom.steps.shared import SharedSteps, model_step
from lexloom.steps.spaces import TRAIN, Weights, semcor_files, stored_weights
from lexloom.steps.step import Needs, Step
from lexloom.thesaurus.settings import SHIPPED


def space_weights(shared: SharedSteps, recipe: Recipe) -> Weights | None:
    """None for a model as it is."""
    space = recipe.space
    if space.weights == TRAIN:
        return _trained(shared, recipe)
    if not space.weights:
        return None
    if space.weights == SHIPPED:
        space = space.model_copy(update={"weights": None})
    return stored_weights(space, "thesaurus", for_synonyms(shared.settings.language))


def _trained(shared: SharedSteps, recipe: Recipe) -> Weights:
    space, training = recipe.space, recipe.training
    usual = PARAPHRASE_MPNET if shared.settings.language == "en" else MULTILINGUAL_MPNET
    named = space.model_dump(exclude={"weights"}) if space.model else usual
    encoder = Encoder.model_validate({**named, "precision": recipe.encoder.precision})
    encoder = shared.resolved(encoder, [encoder.model])
    settings = training.model_dump() | {
        "semcor": training.semcor and semcor_files(training.semcor, "thesaurus.training.semcor"),
        "exclude": shared.vocabulary.settings.get("exclude"),
        "side": recipe.contexts.side,
        "precision": encoder.precision,
        "seed": recipe.seed,
    }
    model = model_step(encoder.model, encoder.revision)
    gpu = shared.on_gpu and encoder.precision != "int8"
    step = Step(
        "thesaurus/train_encoder",
        model.label,
        settings,
        {"wordnet": shared.wordnet, "model": model},
        tuning={"device": shared.device_for(encoder)},
        needs=Needs(6000, training.batches / (100 if gpu else 10), 4, gpu),
        costly=True,
    )
    return Weights(Base(encoder.model, encoder.revision, training.layers), {}, step)
