"""The profiles that the report draws."""

from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from lexloom.polar.space import POLE, Space
from lexloom.vectors.table import Matrix

SCHEMA = pa.schema(
    {"method": pa.string(), "view": pa.string(), "sentence": pa.int32(), "axis": pa.string()}
    | {"left": POLE, "right": POLE, "value": pa.float64()}
)
_TOP = 8


def rows(method: str, space: Space, values: Matrix, least: float) -> Iterator[dict[str, Any]]:
    """Each sentence on its own top axes, and the first two on those where they differ most."""
    views = [("profile", number, row) for number, row in enumerate(values)]
    views += [("contrast", number, values[0] - values[1]) for number in (0, 1) if len(values) > 1]
    for view, number, sizes in views:
        for axis in space.strongest(sizes, _TOP, least):
            cells = (method, view, number, *space.axes[axis], float(values[number, axis]))
            yield dict(zip(SCHEMA.names, cells, strict=True))
