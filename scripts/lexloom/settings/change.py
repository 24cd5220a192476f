"""The change branch's methods and recipes."""

from lexloom.settings import schema
from lexloom.settings.change_schema import ChangeMethodSettings
from lexloom.settings.section import merge
from lexloom.settings.variants import Definition, Variants, base_of

ALIGNMENTS = ("vi", "op", "wi", "no")
CONTEXTUAL = ("apd", "prt")


class Recipe(ChangeMethodSettings):
    method: str
    seed: int
    encoder: schema.Encoder


def _built_in(settings: schema.Settings, has_only_uses: bool) -> dict[str, Definition]:
    """The recommended recipes. A numbered one never changes; `best` is the latest of them."""
    best_1: Definition = {
        "method": "ensemble",
        "of": ["op", "vi"],
        "pretraining": {"source": "none"},
        "postprocessing": {"centre": False, "pcr": None, "sot": None},
        "control": {"run": True, "rank_by": "excess"},
    }
    if has_only_uses:
        encoder = {
            "model": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
            "revision": "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
            "layers": [8, 9, 10],
            "keep_layers": [],
        }
        best_1 = {
            "method": "ensemble",
            "of": ["apd", "prt"],
            # A user who names a model has a reason: a language, a field, a machine.
            "encoder": encoder if settings.encoder.model == schema.DEFAULT_MODEL else {},
        }
    return {"best-1": best_1, "best": {"method": "best-1"}}


class ChangeVariants(Variants[Recipe]):
    branch, methods, recipe_type = "change", (*ALIGNMENTS, *CONTEXTUAL, "ensemble"), Recipe

    def __init__(self, settings: schema.Settings, *, has_only_uses: bool) -> None:
        base = base_of(settings, settings.change, ChangeMethodSettings)
        super().__init__(base, _built_in(settings, has_only_uses), settings.change.variants)

    def _spell_out(self, changes: Definition) -> Definition:
        short = {"ensemble.of": changes.pop("of")} if "of" in changes else {}
        return merge(changes, short)
