"""The tables that the branch publishes."""

import pyarrow as pa

MEASURES, SHARES, SENSES = "measures.parquet", "senses.parquet", "sense-labels.parquet"
GAINED, LOST = "gained", "lost"
EXAMPLE = pa.struct(
    {"text": pa.string(), "start": pa.int32(), "end": pa.int32()}
    | {"date": pa.string(), "document": pa.string()}
)
_PERIOD = pa.struct(
    {"frequency": pa.int64(), "neighbours": pa.list_(pa.string()), "examples": pa.list_(EXAMPLE)}
)
WORDS_SCHEMA = pa.schema(
    {"word": pa.string(), "flag": pa.string(), "graded": pa.float64(), "binary": pa.float64()}
    | {"periods": pa.list_(_PERIOD)}
)
MEASURES_SCHEMA = pa.schema(
    {"word": pa.string(), "score": pa.float64(), "noise": pa.float64(), "changed": pa.bool_()}
    | {"chance": pa.float64(), "reason": pa.string(), "unsure": pa.bool_()}
)
_SENSE = {"word": pa.string(), "sense": pa.int64()}
SHARES_SCHEMA = pa.schema(
    _SENSE
    | {"period": pa.int64(), "period_label": pa.string(), "share": pa.float64(), "uses": pa.int64()}
)
SENSES_SCHEMA = pa.schema(
    _SENSE
    | dict.fromkeys(["label", "change", "first", "last", "kind", "source"], pa.string())
    | {"unlisted": pa.bool_(), "example": EXAMPLE, "dated": pa.list_(EXAMPLE)}
)
