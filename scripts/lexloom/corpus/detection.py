"""Telling a file's format from its content and, for tables, its name."""

import re
from itertools import islice

from lexloom.corpus.formats import conllu, news, plain, records
from lexloom.files.tables import column_name
from lexloom.files.text import Source, first_bytes, is_binary, read_lines

_SAMPLE_LINES = 500
_CONTAINERS = {b"PK\3\4": "zip", b"PK\5\6": "zip", b"PAR1": "parquet"}
_ENDING = re.compile(r"\.(\w+)(?:\.(?:gz|bz2|xz))?$")
_BY_ENDING = dict.fromkeys(["csv", "tsv"], "table") | dict.fromkeys(["html", "htm"], "html")
_HTML = re.compile(r"<(?:\?xml|!doctype html|html|head|body|p|div|h1|article)[\s>]", re.IGNORECASE)


def detect_format(path: Source, chosen: str = "auto", column: str | None = None) -> str:
    """The name of a reader, or 'zip', 'tar' or 'binary'."""
    if container := _CONTAINERS.get(first_bytes(path, 4)):
        return container
    if first_bytes(path, 262)[257:] == b"ustar":
        return "tar"
    if is_binary(path):
        return "binary"
    if chosen != "auto":
        return chosen
    sample = [line[:5000] for line in islice(read_lines(path), _SAMPLE_LINES)]
    filled = [line.strip() for line in sample if line.strip()]
    markup = " ".join(line for line in filled[:20] if line.startswith("<"))
    if "<mediawiki" in markup:
        return "mediawiki"
    if re.search(r"<doc (?:id|url|title)=", markup):
        return "wikiextractor"
    if news.DOC_START.search(markup):
        return "news"
    ending = found[1] if (found := _ENDING.search(str(path).lower())) else ""
    if _HTML.search(markup) and filled[0].startswith("<") and ending not in ("md", "markdown"):
        return "html"
    if re.match(r'\[?\s*\{\s*"|\[\s*"[^"]*"\s*[,\]]', " ".join(filled[:3])):
        return "jsonl"
    first_row = next((line for line in filled if not line.startswith("#")), "")
    if re.match(r"1(-\d+)?\t", first_row) and first_row.count("\t") == conllu.COLUMNS - 1:
        return "conllu"
    if ending in _BY_ENDING:
        return _BY_ENDING[ending]
    return "table" if _is_table(filled, column) else plain.layout(sample)


def _is_table(lines: list[str], column: str | None) -> bool:
    """A header that names the text, or as many tabs on every line."""
    names = {column_name(column)} if column else set(records.TEXT_NAMES)
    for line in lines[:3]:
        cells = [column_name(cell) for cell in re.split(r"[\t;]|,(?! )", line)]
        if len(cells) > 1 and names & set(cells) and all(cell.count(" ") < 3 for cell in cells):
            return True
    tabs = {line.count("\t") for line in lines}
    return len(lines) > 1 and len(tabs) == 1 and 0 not in tabs
