"""Records as a search engine has them: an id, and the texts of all their fields."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from lexloom.files.headers import column_name
from lexloom.files.text import Source

_ID = re.compile(r"(doc |product |object )?id|docid|sku")
_NOT_SEARCHED = re.compile(r"(.* )?(id|docid|sku|url|uri|link|image|date|at|price|timestamp)s?")
_DEEPEST = 10


def unwrapped(record: Mapping[str, Any]) -> Mapping[str, Any]:
    """A hit from OpenSearch or Elasticsearch has its fields under `_source`."""
    return {**record, **source} if isinstance(source := record.get("_source"), dict) else record


def documents(
    path: Source, records: Iterable[Mapping[str, Any]], field: str
) -> Iterator[tuple[str, Iterator[str]]]:
    """Each one's id and texts: those of `field`, or without one of all fields."""
    announced = None
    for number, record in enumerate(records):
        action = record.get("index", record.get("create"))
        if len(record) == 1 and isinstance(action, dict):  # in a bulk file, above its document
            announced = action.get("_id")
            continue
        ids = (
            announced,
            *(value for name, value in record.items() if _ID.fullmatch(_in_words(name))),
        )
        name, announced = next((x for x in ids if x not in (None, "")), f"{path}/{number}"), None
        yield str(name), _texts(record.get(field) if field else record)


def _texts(value: Any, depth: int = 0) -> Iterator[str]:
    if isinstance(value, str) and "://" not in value[:9]:
        yield value
    if isinstance(value, Mapping):
        searched = (x for x in value if x[:1] != "_" and not _NOT_SEARCHED.fullmatch(_in_words(x)))
        value = [value[x] for x in searched]
    for inner in value if isinstance(value, list) and depth < _DEEPEST else ():
        yield from _texts(inner, depth + 1)


@lru_cache(1000)
def _in_words(name: str) -> str:
    """Both "productId" and "Product_ID" give "product id"."""
    return column_name(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))
