"""From a method's or variant's name to all the settings that it is built with."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any, Generic

from lexloom.files.errors import LexloomError, did_you_mean
from lexloom.settings.section import Model, Section, merge, validate

NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_+.-]*")
Definition = dict[str, Any]


class Variants(Generic[Model]):
    branch: str
    methods: Sequence[str]
    recipe_type: type[Model]

    def __init__(
        self, base: Definition, built_in: dict[str, Definition], given: Mapping[str, Definition]
    ) -> None:
        self._base, self._built_in = base, built_in
        self._defined: dict[str, Definition] = {}
        # For each variant its members, and for each of those the values that its sweep gave it.
        self.sweeps: dict[str, dict[str, dict[str, str]]] = {}
        for name, definition in given.items():
            members = list(_expand(name, definition))
            expanded = {member: own for member, own, _ in members}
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

    def changes(self, name: str) -> Definition:
        """What a variant sets."""
        return self._spell_out(self._changes(name, ()))

    def recipe(self, name: str, inherited: Definition | None = None) -> Model:
        values = merge(merge(self._base, inherited or {}), self.changes(name))
        return validate(self.recipe_type, values, f"{self.branch}.variants.{name}.")

    def _spell_out(self, changes: Definition) -> Definition:
        """The branch's short forms, in full."""
        return changes

    def _changes(self, name: str, within: tuple[str, ...]) -> Definition:
        """A variant may build on another, or take the name of the method that it changes."""
        definitions = self._built_in | self._defined
        if name in within:
            definitions = self._built_in
        if name not in definitions:
            if name in self.methods:
                return {"method": name}
            if name in within:
                raise LexloomError(
                    f"The variant '{name}' needs a 'method' other than itself. "
                    f"Choose from: {', '.join(self.methods)}."
                )
            known = {*self.methods, *self._built_in, *self.sweeps, *self._defined}
            raise LexloomError(
                f"There is no method or variant '{name}'. {did_you_mean(name, known)}"
            )
        own = merge({}, definitions[name])
        if isinstance(encoder := own.get("encoder"), dict) and "model" in encoder:
            encoder.setdefault("revision", None)  # another model's means nothing to this one
        return merge(self._changes(str(own.pop("method", name)), (*within, name)), own)


def base_of(settings: Section, branch: Section, changeable: type[Section]) -> Definition:
    """What a variant starts from: the seed, the encoder, and its branch's method settings."""
    own = branch.model_dump(include=set(changeable.model_fields))
    return settings.model_dump(include={"seed", "encoder"}) | own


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
