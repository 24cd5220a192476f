"""The thesaurus branch's methods and recipes."""

from lexloom.settings import schema
from lexloom.settings.section import merge
from lexloom.settings.variants import Definition, Variants

METHODS = (
    *("avg", "pca", "iso", "gen-agg", "agg-gen-all", "agg-gen-agg"),
    *("whitened", "retrofit", "fasttext", "combsum"),
)


class Recipe(schema.MethodSettings):
    method: str
    seed: int
    contexts: schema.Contexts
    encoder: schema.Encoder


def _built_in(settings: schema.Settings) -> dict[str, Definition]:
    """The recommended recipes. A numbered one never changes; `best` is the latest of them."""
    encoder = {
        **schema.MPNET,
        "layers": [4, 5, 6, 7, 8, 9],
        "keep_layers": [],
        "storage": "float16",
    }
    best_1 = {
        "method": "whitened",
        # A user who names a model has a reason: a language, a field, a machine.
        "encoder": encoder if settings.encoder.model == schema.DEFAULT_MODEL else {},
        "selection": {"count": None},
        "whitening": {"power": 0.7, "iso_weight": 0.3, "drop": 2, "rerank": 0.4},
        "neighbours": {"hubness": 10},
    }
    return {"best-1": best_1, "best": {"method": "best-1"}}


class ThesaurusVariants(Variants[Recipe]):
    branch, methods, recipe_type = "thesaurus", METHODS, Recipe

    def __init__(self, settings: schema.Settings) -> None:
        base = {
            **settings.model_dump(include={"seed", "contexts", "encoder"}),
            **settings.thesaurus.model_dump(include=set(schema.MethodSettings.model_fields)),
        }
        super().__init__(base, _built_in(settings), settings.thesaurus.variants)

    def _spell_out(self, changes: Definition) -> Definition:
        if "of" in changes:
            section = "retrofit" if changes["method"] == "retrofit" else "fusion"
            changes = merge(changes, {f"{section}.of": changes["of"]})
            del changes["of"]
        encoder = changes.get("encoder")
        if changes["method"] == "iso" and isinstance(encoder, dict) and "layers" in encoder:
            changes = merge({"iso": {"layers": encoder["layers"]}}, changes)
        return changes
