"""HTML: the text of each block, without scripts, styles, menus and forms."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from html.parser import HTMLParser

from lexloom.corpus.passages import Passage, Task
from lexloom.files.text import Source, read_lines

_NOT_PROSE = {"title", "script", "style", "nav", "template", "noscript", "svg", "select", "button"}
_BLOCKS = {
    *("p", "div", "li", "dt", "dd", "td", "th", "tr", "hr", "pre", "blockquote", "body", "main"),
    *("section", "article", "aside", "header", "footer", "caption", "figcaption", "address"),
    *("ul", "ol", "dl", "table", "figure", "summary", *(f"h{level}" for level in range(1, 7))),
}


class _Blocks(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.finished: list[str] = []
        self.skipped = 0
        self._parts: list[str] = []
        self._open: list[str] = []
        self._counts: Counter[str] = Counter()  # of the open elements

    @property
    def is_skipping(self) -> bool:
        return any(self._counts[tag] for tag in _NOT_PROSE)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.skipped += tag in _NOT_PROSE and not self.is_skipping
        self._open.append(tag)
        self._counts[tag] += 1
        is_second_break = tag == "br" and self._parts[-1:] == ["\n"]  # two set off a paragraph
        if tag in _BLOCKS or is_second_break:
            self.end_block()
        elif tag == "br":
            self._parts.append("\n")

    def handle_endtag(self, tag: str) -> None:
        closed = None
        while self._counts[tag] and closed != tag:  # it ends all that is open inside it
            self._counts[closed := self._open.pop()] -= 1
        if tag in _BLOCKS:
            self.end_block()

    def handle_data(self, data: str) -> None:
        if not self.is_skipping and (data.strip() or self._parts[-1:] != ["\n"]):
            self._parts.append(data)

    def end_block(self) -> None:
        self.finished.append(unicodedata.normalize("NFC", "".join(self._parts)))
        self._parts = []


def read(path: Source, task: Task) -> Iterator[Passage]:
    page = _Blocks()
    for line in read_lines(path):
        page.feed(f"{line} ")
        yield from (Passage(str(path), block) for block in page.finished)
        page.finished.clear()
    page.close()
    page.end_block()
    yield from (Passage(str(path), block) for block in page.finished)
    if page.is_skipping:
        task.skipped[f"the end of {path}, where a menu or script is never closed"] += 1
    if page.skipped:
        task.skipped["titles, scripts, styles and menus of web pages"] += page.skipped
