"""HTML: the text of each block, without scripts, styles, menus and forms."""

import unicodedata
from collections.abc import Iterator
from html.parser import HTMLParser

from lexloom.corpus.passages import Passage, Task
from lexloom.textfiles import Source, read_lines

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
        self._inside, self._depth = "", 0  # of the element that is being passed over

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if not self._depth and tag in _NOT_PROSE:
            self._inside, self.skipped = tag, self.skipped + 1
        self._depth += tag == self._inside
        if tag == "br" and self._parts and self._parts[-1] == "\n":  # two set off a paragraph
            self.end_block()
        elif tag == "br":
            self._parts.append("\n")
        elif tag in _BLOCKS:
            self.end_block()

    def handle_endtag(self, tag: str) -> None:
        self._depth -= bool(self._depth) and tag == self._inside
        if tag in _BLOCKS:
            self.end_block()

    def handle_data(self, data: str) -> None:
        if not self._depth and (data.strip() or self._parts[-1:] != ["\n"]):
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
    if page.skipped:
        task.skipped["titles, scripts, styles and menus of web pages"] += page.skipped
