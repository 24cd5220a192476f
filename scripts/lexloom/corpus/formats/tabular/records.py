"""What tables, Parquet and JSON share: records with a text among other fields."""

import html
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html.entities import html5
from typing import Any

from lxml.html.defs import tags

from lexloom.corpus.formats.markup import web_page
from lexloom.corpus.formats.prose import plain
from lexloom.corpus.formats.tabular import whole_records
from lexloom.corpus.formats.wiki import wikiextractor
from lexloom.corpus.passages import Passage, Task
from lexloom.files.errors import LexloomError, did_you_mean
from lexloom.files.headers import column_name
from lexloom.files.text import Source

TEXT_NAMES = ("text", "sentence", "body", "content", "paragraph", "full text")
SAMPLE = 200
EVERY_FIELD = ""
Record = Mapping[str, Any]
_PROSE_WORDS = 3  # a cell on average
_NAMED_COLUMNS = 30
_SOURCE_NAMES, _DATE_NAMES = ("url", "title", "id"), ("date", "year")
LABEL_NAMES = (*_SOURCE_NAMES, *_DATE_NAMES)
# In Thai, Chinese and Japanese, which have no spaces, two letters count as a word.
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]{{1,2}}|[^\W\d][^\s{_UNSPACED}]*")
# Only HTML's own tags, and a closed or complete one: "a < b", "<3" and "<unk>" are text.
_BLOCK_TAG = re.compile(
    r"<p>|</(?:p|div|li|t[dh]|d[dt]|h[1-6]|blockquote|body|pre)>", re.IGNORECASE
)
_INLINE_TAG = re.compile(
    rf"<[bh]r ?/?>|</(?:{'|'.join(sorted(tags))})>|<(?:a|img|p|[bh]r|div|span|font) [\w-]+=",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&(?:#\d{1,7};|#[xX][\da-fA-F]{1,6};|(\w{2,32};))")


def text_field(path: Source, names: Sequence[str], sample: Sequence[Record], task: Task) -> str:
    """The field that is named, or has a usual name, or is the only one with prose."""
    by_name = {column_name(name): name for name in reversed(names)}
    if task.column:
        if column_name(task.column) not in by_name:
            hint = did_you_mean(task.column, names[:_NAMED_COLUMNS])
            raise LexloomError(f"{path} has no column '{task.column}' (reading.column). {hint}")
        return by_name[column_name(task.column)]
    if task.whole:
        return EVERY_FIELD
    words, filled, ended = Counter[str](), Counter[str](), Counter[str]()
    for record in sample:
        for name, value in record.items():
            text = " ".join(_strings(value))[:2000]
            words[name] += len(_WORD.findall(text))
            filled[name] += value not in (None, "")
            ended[name] += text.rstrip("\"'”’) \n").endswith(tuple(".!?。"))
    most = max(words.values(), default=0)
    prose = [x for x in names if words[x] * 3 > most and words[x] >= _PROSE_WORDS * filled[x]]

    def holds_labels(name: str) -> bool:
        """Short texts, such as search queries, may well be called `text`."""
        length = 1 if column_name(name) == "text" else _PROSE_WORDS
        is_short = words[name] <= length * filled[name] and words[name] * 3 <= most
        return bool(prose) and is_short and 2 * ended[name] < filled[name]

    usual = [by_name[x] for x in TEXT_NAMES if x in by_name and not holds_labels(by_name[x])]
    if len(usual) == 1 or (usual and column_name(usual[0]) == "text"):
        return usual[0]
    if len(names) == 1 and most:
        return names[0]
    # A text may have its tokens or its summary beside it, as a list.
    prose = [x for x in prose if any(isinstance(row.get(x), str) for row in sample)] or prose
    if len(prose) == 1:
        task.skipped[f"columns beside '{prose[0]}', which was taken for the text"] += len(names) - 1
        return prose[0]
    raise LexloomError(
        f"{path}, line 1: cannot tell which column holds the text. Set reading.column to one of: "
        f"{', '.join(names[:_NAMED_COLUMNS])}. If the file is no table, "
        "set reading.format to lines."
    )


def _strings(value: Any) -> list[str]:
    """A text, or a list of paragraphs or tokens."""
    return [x for x in (value if isinstance(value, list) else [value]) if isinstance(x, str)]


def passages(path: Source, records: Iterable[Record], field: str, task: Task) -> Iterator[Passage]:
    if task.whole:
        for name, texts in whole_records.documents(path, records, field):
            paragraphs = (x for text in texts for x in _paragraphs(_whole(text), False, task))
            yield Passage(_whole(name), "\n".join(paragraphs))
    else:
        yield from _record_texts(path, records, field, task)


def _record_texts(
    path: Source, records: Iterable[Record], field: str, task: Task
) -> Iterator[Passage]:
    for record in records:
        parts = _strings(value := record.get(field))
        is_tokens = len(parts) > 2 and all(len(_WORD.findall(x[:50])) < 2 for x in parts)
        text = _whole((" " if is_tokens else "\n").join(parts))
        if not text.strip():
            is_empty = parts or not value or (isinstance(value, float) and math.isnan(value))
            what = "rows without text" if is_empty else f"rows whose '{field}' is no text"
            task.skipped[what] += 1
            continue
        if _is_article(record):
            paragraphs = _article(text, _whole(record["title"]))
        else:
            paragraphs = _paragraphs(text, len(parts) == 1, task)
        document = _whole(_label(record, field, path))
        yield from (Passage(document, paragraph) for paragraph in paragraphs)


def _is_article(record: Record) -> bool:
    """From `wikiextractor --json`."""
    if not (isinstance(title := record.get("title"), str) and {"id", "url"} <= record.keys()):
        return False
    return (
        "revid" in record
        or "curid=" in str(record["url"])
        or (len(record) == 4 and str(record.get("text")).startswith(f"{title}\n\n"))
    )


def _article(text: str, title: str) -> Iterable[str]:
    lines = list(filter(None, map(wikiextractor.tidy, text.splitlines())))
    return lines[lines[:1] == [wikiextractor.tidy(title)] :]


def _paragraphs(text: str, may_be_wrapped: bool, task: Task) -> Iterable[str]:
    has_blocks = "<" in text and _BLOCK_TAG.search(text)
    if has_tags := has_blocks or ("<" in text and _INLINE_TAG.search(text)):
        task.skipped["the HTML tags of rows"] += 1
    if has_blocks:
        return web_page.paragraphs(text)
    lines: Iterable[str] = text.splitlines()
    if may_be_wrapped and plain.is_wrapped(list(lines)):
        lines = plain.unwrap(lines)
    if has_tags:  # without blocks, a line's end is still a paragraph's
        return web_page.paragraphs("<p>".join(lines))
    return (_ENTITY.sub(_unescaped, line) for line in lines) if "&" in text else lines


def _unescaped(entity: re.Match[str]) -> str:
    """Only whole names count: "R&D;" and "?a=1&copy=2" are text."""
    return html5.get(entity[1], entity[0]) if entity[1] else html.unescape(entity[0])


def _whole(text: str) -> str:
    """JSON can spell half of a character."""
    return unicodedata.normalize("NFC", text).encode(errors="replace").decode()


def _label(record: Record, field: str, path: Source) -> str:
    facts = {name.lower(): value for name, value in record.items() if name != field}
    source = next(filter(None, map(facts.get, _SOURCE_NAMES)), path)
    date = next(filter(None, map(facts.get, _DATE_NAMES)), None)
    return f"{source} ({date})" if date else str(source)
