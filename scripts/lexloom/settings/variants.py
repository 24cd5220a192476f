"""From a method's or variant's name to all the settings that it is built with."""

import re
from collections.abc import Iterator
from itertools import product
from typing import Any

from lexloom.errors import LexloomError, did_you_mean
from lexloom.settings import schema
from lexloom.settings.section import merge, validate

METHODS = (
    *("avg", "pca", "iso", "gen-agg", "agg-gen-all", "agg-gen-agg"),
    *("whitened", "retrofit", "fasttext", "combsum"),
)
NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_+.-]*")
Definition = dict[str, Any]


class Recipe(schema.MethodSettings):
    method: str
    seed: int
    contexts: schema.Contexts
    encoder: schema.Encoder


def _built_in(settings: schema.Settings) -> dict[str, Definition]:
    """The recommended recipes. A numbered one never changes; `best` is the latest of them."""
    encoder = {
        "model": "sentence-transformers/all-mpnet-base-v2",
        "revision": "e8c3b32edf5434bc2275fc9bab85f82640a19130",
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


class Variants:
    def __init__(self, settings: schema.Settings) -> None:
        self._base = {
            **settings.model_dump(include={"seed", "contexts", "encoder"}),
            **settings.thesaurus.model_dump(include=set(schema.MethodSettings.model_fields)),
        }
        self._built_in = _built_in(settings)
        self._defined: dict[str, Definition] = {}
        self._sweeps: dict[str, list[str]] = {}
        for name, definition in settings.thesaurus.variants.items():
            members = list(_expand(name, definition))
            expanded = dict(members)
            if len(expanded) < len(members) or expanded.keys() & self._defined.keys():
                raise LexloomError(
                    f"The variant '{name}' gives two methods the same name. Define them one by one."
                )
            self._defined |= expanded
            self._sweeps[name] = list(expanded)
        for name in self._defined:
            check_name(name)
            self.recipe(name)  # a fault shows at once, even in a variant that is not used

    def expand(self, names: list[str]) -> list[str]:
        """The names with each sweep replaced by its members, each once."""
        return list(dict.fromkeys(one for name in names for one in self._sweeps.get(name, [name])))

    def recipe(self, name: str) -> Recipe:
        changes = self._changes(name, ())
        if "of" in changes:
            section = "retrofit" if changes["method"] == "retrofit" else "fusion"
            changes = merge(changes, {f"{section}.of": changes["of"]})
            del changes["of"]
        encoder = changes.get("encoder")
        if changes["method"] == "iso" and isinstance(encoder, dict) and "layers" in encoder:
            changes = merge({"iso": {"layers": encoder["layers"]}}, changes)
        return validate(Recipe, merge(self._base, changes), f"thesaurus.variants.{name}.")

    def _changes(self, name: str, within: tuple[str, ...]) -> Definition:
        """A variant may build on another, or take the name of the method that it changes."""
        definitions = self._built_in | self._defined
        if name in within:
            definitions = self._built_in
        if name not in definitions:
            if name in METHODS:
                return {"method": name}
            if name in within:
                raise LexloomError(
                    f"The variant '{name}' needs a 'method' other than itself. "
                    f"Choose from: {', '.join(METHODS)}."
                )
            known = {*METHODS, *self._built_in, *self._sweeps, *self._defined}
            raise LexloomError(
                f"There is no method or variant '{name}'. {did_you_mean(name, known)}"
            )
        own = merge({}, definitions[name])
        if isinstance(encoder := own.get("encoder"), dict) and "model" in encoder:
            encoder.setdefault("revision", None)  # another model's means nothing to this one
        return merge(self._changes(str(own.pop("method", name)), (*within, name)), own)


def check_name(name: str) -> None:
    if not NAME.fullmatch(name) or name == "tables" or name.endswith((".tsv", ".json", ".parquet")):
        raise LexloomError(
            f"'{name}' cannot name a variant or table. Use letters, digits, '-', '+' and '_'."
        )


def _expand(name: str, definition: Definition) -> Iterator[tuple[str, Definition]]:
    """A variant, or one for each combination of the values in its `sweep`."""
    fixed = dict(definition)
    sweep = fixed.pop("sweep", {})
    if not (isinstance(sweep, dict) and all(v and isinstance(v, list) for v in sweep.values())):
        raise LexloomError(
            f"The sweep of the variant '{name}' should give each setting a list of values, "
            "as in {encoder.layers: [4, 5, 6]}."
        )
    for values in product(*sweep.values()):
        labels = ["+".join(map(str, v)) if isinstance(v, list) else str(v) for v in values]
        label = "-".join([name, *(text.rstrip("/").rpartition("/")[2] for text in labels)])
        yield label, merge(fixed, dict(zip(sweep, values, strict=True)))
