"""What each method does and what it ran with, from its file and its `meta.json`.

A branch's `section.py` may have `steps_of(meta)`, if its methods do not record plain `steps`,
and `remarks(meta)`, the sentences that a method's options add to its description.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from lexloom.branches import part
from lexloom.files import artifacts
from lexloom.files.tree import ROOT
from lexloom.settings import methods

Step = Mapping[str, Any]
_STORING = ("estimate", "encode")  # their layers are all that is stored, whether used or not
_UNSAID = ("stage", "screen_meaning", "adapted")
_LONGEST_VALUE = 200


class Model(NamedTuple):
    name: str
    revision: str
    layers: list[str]


class Option(NamedTuple):
    name: str
    value: str
    meaning: str | None  # none for an option of a user's own method


class Recipe(NamedTuple):
    method: str  # which a variant, or `best`, stands for
    description: str
    members: list[str]  # the methods that it merges
    models: list[Model]
    steps: list[tuple[str, list[Option]]]  # what each makes, and its options


def recipes(branch: str, folder: Path) -> dict[str, Recipe]:
    section, found = part(branch, "report.section"), {}
    for name in artifacts.read_meta(folder)["methods"]:
        meta = artifacts.read_meta(folder / name)
        steps = (
            section.steps_of(meta) if hasattr(section, "steps_of") else meta["settings"]["steps"]
        )
        method = meta["settings"]["method"]
        description, members = _description(branch, method), meta["settings"].get("of", [])
        description = " ".join([description, *getattr(section, "remarks", lambda _: [])(meta)])
        models = list(_models(meta["model_revisions"], steps))
        found[name] = Recipe(method, description, members, models, _options(steps))
    return found


def _description(branch: str, method: str) -> str:
    if methods.is_file(method):
        return "Your own method."
    is_known = method in methods.names(branch)  # a later release may have made the folder
    text = methods.load(branch, method).__doc__ if is_known else ""
    return " ".join((text or "").replace("`", "").split())


def _models(revisions: Mapping[str, str], steps: Sequence[Step]) -> Iterator[Model]:
    """The first release did not say whose layers a step reads, which one model leaves clear."""
    only = next(iter(revisions)) if len(revisions) == 1 else None
    reading = [x for x in steps if x.get("layers") and x["stage"] not in _STORING]
    for name, revision in revisions.items():
        layers = (
            "with trained weights, up to " * x.get("adapted", False) + _layers(x["layers"])
            for x in reading
            if x.get("model", only) == name
        )
        yield Model(name, revision, list(dict.fromkeys(layers)))


def _layers(layers: Sequence[int] | str) -> str:
    if isinstance(layers, str):
        return layers
    first, last = layers[0], layers[-1]
    if len(layers) == 1:
        from_the_end = "the last layer" if first == -1 else f"layer {-first} from the end"
        return f"layer {first}" if first >= 0 else from_the_end
    is_range = len(layers) > 2 and list(layers) == list(range(first, last + 1))
    return f"layers {first} to {last}" if is_range else f"layers {', '.join(map(str, layers))}"


def _options(steps: Sequence[Step]) -> list[tuple[str, list[Option]]]:
    found = []
    for step in steps:
        stage: str = step["stage"]
        skipped = (*_UNSAID, "layers") if stage in _STORING else _UNSAID
        said = dict(_flat({name: x for name, x in step.items() if name not in skipped}))
        options = [
            Option(name, value, _meanings().get(f"{stage}.{name}") or _meanings().get(name))
            for name, value in said.items()
        ]
        row = (_stages().get(stage, stage), options)
        if options and stage not in ("model", "estimate") and row not in found:
            found.append(row)
    return found


def _flat(options: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in options.items():
        if isinstance(value, dict):
            yield from _flat(value)
        elif text := _plain(value):
            yield name, text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + "…"


def _plain(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(filter(None, map(_plain, value)))
    return "" if value is None else ("no", "yes")[value] if isinstance(value, bool) else str(value)


@cache
def _meanings() -> dict[str, str]:
    return dict(yaml.safe_load(Path(__file__).with_name("options.yaml").read_bytes()))


@cache
def _stages() -> dict[str, str]:
    """What each makes, in the words of its rule."""
    rules = "".join(x.read_text(encoding="utf-8") for x in ROOT.glob("workflow/rules/*.smk"))
    return dict(
        re.findall(r'^use rule stage as (\w+) with:\n +"""(.+?)\.?"""', rules, re.MULTILINE)
    )
