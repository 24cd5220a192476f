"""From a method's or variant's name to all the settings that it is built with."""

import inspect
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import product
from typing import Any, Generic, TypeVar

from pydantic import create_model

from lexloom.files.errors import LexloomError, did_you_mean
from lexloom.settings import methods
from lexloom.settings.schema import MULTILINGUAL_BERT, Encoder, Settings
from lexloom.settings.section import NOTHING, Model, Open, Section, merge, validate

NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_+.-]*")
Definition = dict[str, Any]


class Recipe(Open):
    """All the settings of one method."""

    method: str  # a name, or a user's file
    seed: int
    encoder: Encoder
    options: dict[str, Any] = {}  # for the function in that file


Kind = TypeVar("Kind", bound=Recipe)


@cache
def with_methods(base: type[Model], branch: str) -> type[Model]:
    """With each `Section` that a method's file defines, under its name in lower case."""
    fields: dict[str, Any] = {
        name.lower(): (kind, kind())
        for module in (methods.load(branch, method) for method in methods.names(branch))
        for name, kind in inspect.getmembers(module, inspect.isclass)
        if issubclass(kind, Section) and kind.__module__ == module.__name__
    }
    return create_model(base.__name__, __base__=base, **fields)


class Variants(Generic[Kind]):
    branch: str
    section: type[Section]
    recipe_type: type[Kind]

    def __init__(self, settings: Settings) -> None:
        self.recipe_type = with_methods(self.recipe_type, self.branch)
        section, fields = getattr(settings, self.branch), set(self.recipe_type.model_fields)
        self._base = settings.model_dump(include=fields) | section.model_dump(include=fields)
        self._built_in, self.methods = self._recommended(settings), methods.names(self.branch)
        self._language = settings.language
        self._within: list[str] = []
        self._defined: dict[str, Definition] = {}
        # For each variant its members, and for each of those the values that its sweep gave it.
        self.sweeps: dict[str, dict[str, dict[str, str]]] = {}
        for name, definition in section.variants.items():
            members = list(_expand(name, definition))
            expanded = {member: changes for member, changes, _ in members}
            if len(expanded) < len(members) or expanded.keys() & self._defined.keys():
                raise LexloomError(
                    f"The variant '{name}' gives two methods the same name. Define them one by one."
                )
            self._defined |= expanded
            self.sweeps[name] = {member: values for member, _, values in members}
        for name in self._defined:
            check_name(name)
            self.recipe(name)  # a fault shows at once, even in a variant that is not used

    def expand(self, names: list[str]) -> list[str]:
        """The names with each sweep replaced by its members, each once."""
        return list(dict.fromkeys(one for name in names for one in self.sweeps.get(name, [name])))

    @classmethod
    def full_section(cls) -> type[Section]:
        return with_methods(cls.section, cls.branch)

    def changes(self, name: str) -> Definition:
        """What a variant sets."""
        return self._spell_out(self._changes(name, ()))

    def recipe(self, name: str, inherited: Definition | None = None) -> Kind:
        values = merge(merge(self._base, inherited or {}), self.changes(name))
        encoder = values["encoder"]
        if self._language != "en" and isinstance(encoder, dict) and encoder.get("model") in NOTHING:
            values["encoder"] = encoder | {"model": MULTILINGUAL_BERT}
        recipe = validate(self.recipe_type, values, f"{self.branch}.variants.{name}.")
        if recipe.options and recipe.method in self.methods:
            raise LexloomError(f"The variant '{name}' has options, which only your own files take.")
        return recipe

    @contextmanager
    def building(self, name: str) -> Iterator[None]:
        """While a method that is made of others builds those."""
        if name in self._within:
            raise LexloomError(f"The variant '{name}' is built from itself. Change its 'of'.")
        self._within.append(name)
        yield
        self._within.pop()

    def _recommended(self, settings: Settings) -> dict[str, Definition]:
        """`best`, and the other recipes that come with Lexloom."""
        raise NotImplementedError

    def _spell_out(self, changes: Definition) -> Definition:
        """The branch's short forms, in full."""
        return changes

    def _changes(self, name: str, within: tuple[str, ...]) -> Definition:
        """A variant may build on another, or take the name of the method that it changes."""
        definitions = self._built_in | self._defined
        if name in within:
            definitions = self._built_in
        if name not in definitions:
            if name in self.methods or (within and methods.is_file(name)):
                return {"method": name}
            if name in within:
                raise LexloomError(
                    f"The variant '{name}' needs a 'method' other than itself. "
                    f"Choose from: {', '.join(self.methods)}."
                )
            known = {*self.methods, *self._built_in, *self.sweeps, *self._defined}
            own_file = f"Give the file a name: {self.branch}.variants.NAME.method: {name}"
            hint = own_file if methods.is_file(name) else did_you_mean(name, known)
            raise LexloomError(f"There is no method or variant '{name}'. {hint}")
        definition = merge({}, definitions[name])
        if isinstance(encoder := definition.get("encoder"), dict) and "model" in encoder:
            encoder.setdefault("revision", None)  # another model's means nothing to this one
        base = str(definition.pop("method", name))
        return merge(self._changes(base, (*within, name)), definition)


def check_name(name: str) -> None:
    is_taken = name in ("tables", "figures") or name.endswith((".tsv", ".json", ".parquet"))
    if is_taken or not NAME.fullmatch(name):
        raise LexloomError(
            f"'{name}' cannot name a variant or table. Use letters, digits, '-', '+' and '_'."
        )


def _expand(name: str, definition: Definition) -> Iterator[tuple[str, Definition, dict[str, str]]]:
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
        definition = merge(fixed, dict(zip(sweep, values, strict=True)))
        yield label, definition, dict(zip(sweep, labels, strict=True))
