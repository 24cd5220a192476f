"""MediaWiki XML dumps: the prose of articles, without lists, tables, notes or captions."""

import re
import unicodedata
from collections.abc import Iterator
from xml.etree import ElementTree

import mwparserfromhell

from lexloom.corpus.formats.wikiextractor import tidy
from lexloom.corpus.passages import Passage, Task
from lexloom.files.errors import LexloomError
from lexloom.files.text import Source, open_bytes

_NOT_PROSE_TAGS = "ref|math|gallery|timeline|source|syntaxhighlight|pre|score|imagemap|table"
_NOT_PROSE = re.compile(
    rf"<!--.*?-->|<(?:{_NOT_PROSE_TAGS})\b[^>]*/>|<({_NOT_PROSE_TAGS})\b.*?</\1\s*>",
    re.DOTALL | re.IGNORECASE,
)
# Innermost first: templates, tables, and links into a namespace (files, categories, languages).
_NESTED = re.compile(
    r"\{\{(?:(?!\{\{|\}\}).)*\}\}"
    r"|\{\|(?:(?!\{\||\{\{|\|\}).)*\|\}"
    r"|\[\[[\w-]+:(?!\s)(?:[^\[\]]|\[\[[^\[\]]*\]\]|\[[^\[\]]*\])*\]\]",
    re.DOTALL,
)
_NOT_A_PARAGRAPH = (*"=*#;:|!{}", "__")


def read(path: Source, task: Task) -> Iterator[Passage]:
    for title, wikitext in _articles(path, task):
        for paragraph in _paragraphs(wikitext):
            yield Passage(title, unicodedata.normalize("NFC", paragraph))


def _articles(path: Source, task: Task) -> Iterator[tuple[str, str]]:
    with open_bytes(path) as stream:
        try:
            events = ElementTree.iterparse(stream, events=("start", "end"))
            _, root = next(events)
            for event, page in events:
                if event != "end" or page.tag.rpartition("}")[2] != "page":
                    continue
                revisions = page.findall("{*}revision/{*}text")
                is_article = page.findtext("{*}ns", "0").strip() == "0"
                if revisions and is_article and page.find("{*}redirect") is None:
                    yield page.findtext("{*}title", ""), revisions[-1].text or ""
                else:
                    task.skipped["redirects and pages that are not articles"] += 1
                root.clear()
        except ElementTree.ParseError as error:
            raise LexloomError(f"{path} is not a whole MediaWiki dump ({error}).") from error


def _paragraphs(wikitext: str) -> Iterator[str]:
    text, removed = _NOT_PROSE.sub("", wikitext), 1
    while removed:
        text, removed = _NESTED.subn("", text)
    for line in map(str.strip, text.splitlines()):
        if line and not line.startswith(_NOT_A_PARAGRAPH):
            yield tidy(mwparserfromhell.parse(re.sub("''+", "", line)).strip_code())
