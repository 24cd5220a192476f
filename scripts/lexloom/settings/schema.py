"""The settings that branches share. `config.yaml` explains each, and a test keeps both in step."""

import codecs
import os
from collections.abc import Mapping
from functools import cache, reduce
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    NonNegativeInt,
    PositiveInt,
    create_model,
)

from lexloom.branches import BRANCHES, part
from lexloom.settings.section import NOTHING, Open, Section, merge, validate

DEFAULT_MODEL = "bert-base-uncased"
MPNET = {
    "model": "sentence-transformers/all-mpnet-base-v2",
    "revision": "e8c3b32edf5434bc2275fc9bab85f82640a19130",
}
PARAPHRASE_MPNET = {
    "model": "sentence-transformers/paraphrase-mpnet-base-v2",
    "revision": "6cc9279c672dc57f94445ef259b28a1b736fec8f",
}


MULTILINGUAL_BERT = "google-bert/bert-base-multilingual-cased"
MULTILINGUAL_MPNET = {
    "model": "sentence-transformers/paraphrase-multilingual-mpnet-base-v2",
    "revision": "4328cf26390c98c5e3c738b4460a05b95f4911f5",
}


def _ordered_set(values: list[int]) -> list[int]:
    return sorted(set(values))


def _or_default_model(name: Any) -> Any:
    return DEFAULT_MODEL if name in NOTHING else name


def _usable_folder(path: str) -> str:
    if not path or "{" in path or "}" in path:
        raise ValueError("Snakemake needs a folder name without braces")
    return path


Layers = Annotated[list[NonNegativeInt], AfterValidator(_ordered_set), Field(min_length=1)]
PartOfSpeech = Literal["noun", "verb", "adjective", "adverb"]
Format = Literal[
    "auto", "lines", "wrapped", "tokenised", "news", "wikiextractor", "mediawiki", "conllu",
    "jsonl", "table", "html", "xml", "vertical", "tagged", "coha", "wikitext", "subtitles", "email",
    "gutenberg", "markdown",
]  # fmt: skip


def _text_encoding(name: str) -> str:
    try:
        "".encode(name)
        b"a".decode(name, "replace")
    except (LookupError, ValueError):
        raise ValueError(f"'{name}' is no encoding. Give one such as utf-8 or cp1251") from None
    return codecs.lookup(name).name


class Reading(Section):
    format: Format = "auto"
    encoding: Annotated[str, AfterValidator(_text_encoding)] | None = None
    column: str | None = None
    keep_duplicates: bool = False
    strict: bool = True


class Vocabulary(Section):
    source: Literal["auto", "wordnet", "corpus", "list"] = "auto"
    pos: Literal["auto"] | list[PartOfSpeech] = "auto"
    words: str | None = None
    exclude: str | None = None
    size: Annotated[int, Field(ge=2)] | None = None
    lemmas: bool = True
    tagger: str | None = None
    collocations: bool = False
    collocation_threshold: Annotated[float, Field(gt=0, le=1)] = 0.5
    abbreviations: bool = False


class Contexts(Section):
    min: PositiveInt = 10
    max: PositiveInt | None = None  # each recipe chooses its own
    sampling: Literal["windows", "independent"] = "windows"
    side: PositiveInt = 3
    shortest: PositiveInt = 5
    longest: PositiveInt = 40

    @property
    def uses(self) -> int:
        return self.max or 10


class _Encoding(Section):
    revision: str | None = None
    layers: Layers = [5]
    keep_layers: list[NonNegativeInt] = []
    precision: Literal["auto", "float32", "bfloat16", "float16", "int8"] = "auto"
    storage: Literal["float32", "float16"] = "float32"


class EncoderChoice(_Encoding):
    """The user's. Without a model, each recipe chooses its own."""

    model: str | None = None


class Encoder(_Encoding):
    """A recipe's, which always has a model."""

    model: Annotated[str, BeforeValidator(_or_default_model)] = DEFAULT_MODEL


class Compute(Section):
    device: Literal["auto", "cpu", "cuda", "mps"] = "auto"
    shards: Literal["auto"] | PositiveInt = "auto"
    keep_cached: bool = False


class Report(Section):
    sentences: bool = True


class Settings(Open):
    """With a section for each branch."""

    corpus: list[str] = []
    language: Annotated[str, Field(pattern="^[a-z]{2,3}$")] = "en"
    output: Annotated[str, AfterValidator(_usable_folder)] = "results"
    seed: Annotated[int, Field(ge=0, lt=2**32)] = 0
    wordnet: str | None = None
    reading: Reading = Reading()
    vocabulary: Vocabulary = Vocabulary()
    contexts: Contexts = Contexts()
    encoder: EncoderChoice = EncoderChoice()
    compute: Compute = Compute()
    report: Report = Report()

    def of_branch(self, branch: str, *unused: str) -> dict[str, Any]:
        """The settings that can bear on a branch's results."""
        others = set(BRANCHES) - {branch}
        return self.model_dump(exclude={"compute", "output", *others, *unused})

    @property
    def output_folder(self) -> Path:
        return Path(os.path.normpath(os.path.expanduser(self.output)))


@cache
def _with_branches() -> type[Settings]:
    sections = {branch: part(branch, "settings").Variants.full_section() for branch in BRANCHES}
    fields: dict[str, Any] = {name: (kind, kind()) for name, kind in sections.items()}
    return create_model("Settings", __base__=Settings, **fields)


def resolve(*layers: Mapping[str, Any]) -> Settings:
    """The defaults, with each layer over those before it."""
    return validate(_with_branches(), reduce(merge, layers, {}))
