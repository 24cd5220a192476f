"""What a method that knows senses publishes beside its ranking."""

import pyarrow as pa

SHARES, SENSES = "senses.parquet", "sense-labels.parquet"
GAINED, LOST = "gained", "lost"
EXAMPLE = pa.struct(
    {"text": pa.string(), "start": pa.int32(), "end": pa.int32()}
    | {"date": pa.string(), "document": pa.string()}
)
_SENSE = {"word": pa.string(), "sense": pa.int64()}
SHARES_SCHEMA = pa.schema(
    _SENSE
    | {"period": pa.int64(), "period_label": pa.string(), "share": pa.float64(), "uses": pa.int64()}
)
SENSES_SCHEMA = pa.schema(
    _SENSE | dict.fromkeys(["label", "change", "first", "last"], pa.string()) | {"example": EXAMPLE}
)
