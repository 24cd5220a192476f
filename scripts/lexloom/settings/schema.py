"""Every setting and its default. `config.yaml` explains each, and a test keeps the two in step."""

import os
from collections.abc import Mapping
from functools import reduce
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
)

from lexloom.settings.change_schema import Change
from lexloom.settings.polar_schema import Polar
from lexloom.settings.section import Section, merge, validate
from lexloom.settings.substitution_schema import Substitution

DEFAULT_MODEL = "bert-base-uncased"
MPNET = {
    "model": "sentence-transformers/all-mpnet-base-v2",
    "revision": "e8c3b32edf5434bc2275fc9bab85f82640a19130",
}


def _ordered_set(values: list[int]) -> list[int]:
    return sorted(set(values))


def _usable_folder(path: str) -> str:
    if not path or "{" in path or "}" in path:
        raise ValueError("Snakemake needs a folder name without braces")
    return path


Layers = Annotated[list[NonNegativeInt], AfterValidator(_ordered_set), Field(min_length=1)]
Layout = Literal["groups", "headed"]
PartOfSpeech = Literal["noun", "verb", "adjective", "adverb"]
Format = Literal[
    "auto", "lines", "wrapped", "tokenised", "news", "wikiextractor", "mediawiki", "conllu",
    "jsonl", "table", "html",
]  # fmt: skip


class Reading(Section):
    format: Format = "auto"
    column: str | None = None
    keep_duplicates: bool = False


class Vocabulary(Section):
    source: Literal["auto", "wordnet", "corpus", "list"] = "auto"
    pos: Literal["auto"] | list[PartOfSpeech] = "auto"
    words: str | None = None
    size: Annotated[int, Field(ge=2)] | None = None
    lemmas: bool = True
    tagger: str | None = None
    collocations: bool = False
    collocation_threshold: Annotated[float, Field(gt=0, le=1)] = 0.5


class Contexts(Section):
    min: PositiveInt = 10
    max: PositiveInt = 10
    sampling: Literal["shared", "independent"] = "shared"
    shortest: PositiveInt = 5
    longest: PositiveInt = 40


class Encoder(Section):
    model: Annotated[str, Field(min_length=1)] = DEFAULT_MODEL
    revision: str | None = None
    layers: Layers = [5]
    keep_layers: list[NonNegativeInt] = []
    precision: Literal["auto", "float32", "bfloat16", "float16", "int8"] = "auto"
    storage: Literal["float32", "float16"] = "float32"


class Compute(Section):
    device: Literal["auto", "cpu", "cuda", "mps"] = "auto"
    shards: Literal["auto"] | PositiveInt = "auto"
    keep_cached: bool = False


class Selection(Section):
    strategy: Literal["random", "closest", "farthest", "uniform"] = "random"
    count: PositiveInt | None = 10


class Iso(Section):
    layers: Layers = [0]


class Paragram(Section):
    margin: NonNegativeFloat = 0.8
    pull: NonNegativeFloat = 1e-9
    batch: Annotated[int, Field(ge=2)] = 50
    epochs: NonNegativeInt = 5
    rate: PositiveFloat = 0.01
    accumulator: PositiveFloat = 0.1
    unit_length: bool = True


class Whitening(Section):
    power: Annotated[float, Field(ge=0, le=1)] = 0.7
    iso_weight: NonNegativeFloat = 0.3
    drop: NonNegativeInt = 2
    rerank: Annotated[float, Field(ge=0, le=1)] = 0.4


class Retrofit(Section):
    of: str = "avg"
    lexicon: str | None = None
    layout: Layout = "groups"
    iterations: PositiveInt = 10


class FastText(Section):
    vectors: str | None = None
    dimensions: PositiveInt = 100
    window: PositiveInt = 5
    epochs: PositiveInt = 5
    threads: PositiveInt = 1


class Neighbours(Section):
    top: PositiveInt = 100
    hubness: NonNegativeInt = 0


class Fusion(Section):
    of: Annotated[list[str], Field(min_length=2)] = ["agg-gen-agg", "fasttext"]
    normalisation: Literal["min-max", "max", "sum", "z-score", "rank", "none"] = "min-max"


class MethodSettings(Section):
    """The part of `thesaurus` that a variant may change."""

    selection: Selection = Selection()
    iso: Iso = Iso()
    paragram: Paragram = Paragram()
    whitening: Whitening = Whitening()
    retrofit: Retrofit = Retrofit()
    fasttext: FastText = FastText()
    neighbours: Neighbours = Neighbours()
    fusion: Fusion = Fusion()


class Thesaurus(MethodSettings):
    methods: Annotated[list[str], Field(min_length=1)] = [
        *("avg", "pca", "iso", "gen-agg", "agg-gen-all", "agg-gen-agg"),
        *("fasttext", "combsum", "best"),
    ]
    variants: dict[str, dict[str, Any]] = {}
    gold: str | None = "auto"
    gold_layout: Layout = "groups"
    antonyms: Literal["auto", "wordnet", "none"] = "auto"
    baseline: str = "avg"
    tables: dict[str, Annotated[list[str], Field(min_length=1)]] = {}
    examples: NonNegativeInt = 3


class Report(Section):
    sentences: bool = True


class Settings(Section):
    corpus: list[str] = []
    language: Annotated[str, Field(pattern="^[a-z]{2,3}$")] = "en"
    output: Annotated[str, AfterValidator(_usable_folder)] = "results"
    seed: Annotated[int, Field(ge=0, lt=2**32)] = 0
    wordnet: str | None = None
    reading: Reading = Reading()
    vocabulary: Vocabulary = Vocabulary()
    contexts: Contexts = Contexts()
    encoder: Encoder = Encoder()
    compute: Compute = Compute()
    thesaurus: Thesaurus = Thesaurus()
    change: Change = Change()
    substitution: Substitution = Substitution()
    polar: Polar = Polar()
    report: Report = Report()

    def of_branch(self, branch: str, *unused: str) -> dict[str, Any]:
        """The settings that can bear on a branch's results."""
        others = {"thesaurus", "change", "substitution", "polar"} - {branch}
        return self.model_dump(exclude={"compute", *others, *unused})

    @property
    def output_folder(self) -> Path:
        return Path(os.path.normpath(os.path.expanduser(self.output)))


def resolve(*layers: Mapping[str, Any]) -> Settings:
    """The defaults, with each layer over those before it."""
    return validate(Settings, reduce(merge, layers, {}))
