"""A finished run's `thesaurus` folder. It is all that look-ups, exports and the report read."""

import os

import pyarrow as pa

from lexloom.workflow.published import PublishedBranch

LEFT_OUT = "left-out.tsv"
GROUP_WORDS = 256  # a look-up reads a few row groups
_STRINGS = pa.list_(pa.string())
_EXAMPLE = {"text": pa.string(), "start": pa.int32(), "end": pa.int32(), "document": pa.string()}
WORDS_SCHEMA = pa.schema(
    {
        "word": pa.string(),
        "pos": pa.string(),
        "frequency": pa.int64(),
        "sentences": pa.int64(),
        "forms": _STRINGS,
        "synonyms": _STRINGS,
        "antonyms": _STRINGS,
        "variants": pa.map_(pa.string(), pa.string()),
        "examples": pa.list_(pa.struct(_EXAMPLE)),
    }
)


class Published(PublishedBranch):
    def __init__(self, results: str | os.PathLike[str]) -> None:
        super().__init__(results, "thesaurus", "thesaurus", "lexloom run")
