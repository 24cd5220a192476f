"""From the elements of an XML file, as they stream by, to its passages."""

import html
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby

from lexloom.corpus.formats.annotated import tagged
from lexloom.corpus.formats.markup import web_page, xml_parts
from lexloom.corpus.formats.markup.xml_dialects import CHOICES, POINTERS, SENTENCES, TOKENS, Dialect
from lexloom.corpus.formats.markup.xml_parts import BREAK, NO_BREAK, PAGE_BREAK, PERHAPS_BLOCK, Part
from lexloom.corpus.formats.prose.hyphenation import Hyphenation
from lexloom.corpus.passages import Passage, Task, dated
from lexloom.files.errors import LexloomError
from lexloom.files.text import Source

LAST = "lexloom-end"  # an element that is fed after the file, to see that the parser got there
DEEPEST = 500
_LINE_BREAKS = {"lb", "pb", "cb", "br", "break", "l", "line", "verse-line"}
_GAPS = {"gap", "space", "pause", "anon", "vocal"}
_WHEN = ("when", "date", "value", "notbefore", "from")
_UNREAD = "headers, notes and other XML that is no running text"
_LEFT_OF_CITATIONS = re.compile(r"(?<=[a-z][.;]),[,–]*+(?= [A-Z]|$)")  # the commas between them
_HTML = re.compile(r"</(?:p|a|b|i|div|em|strong|span|li)>|<br ?/?>|<p>|<img ")
_REFERENCE = re.compile(r"&(?:#\w{1,7}|amp|lt|gt|quot|nbsp|[lr][sd]quo|[mn]dash);")


@dataclass
class _Open:
    name: str
    attributes: Mapping[str, str]
    start: int  # in the parts
    is_running: bool  # it stands in running text
    has_text: bool = False
    has_pointer: bool = False  # it is raised, and points to a note or a reference
    options: list[tuple[str, int, int]] = field(default_factory=list)  # of a choice


class Text:
    """A target for lxml's parser."""

    def __init__(self, dialect: Dialect, path: Source, task: Task) -> None:
        self.is_whole = self._has_spaces = False
        self._dialect, self._path, self._task = dialect, path, task
        self._hyphenation = Hyphenation(path, task.language)
        self._name, self._dates = str(path), dict[int, str]()
        self._finished: list[Passage] = []
        self._parts: list[Part] = []
        self._open = [_Open("", {}, 0, False)]
        self._unread = self._whole = self._sentences = 0  # open elements of each kind
        self._wanted = int(not dialect.only_in)

    def take(self) -> list[Passage]:
        finished, self._finished = self._finished, []
        return finished

    def start(self, tag: str, qualified: Mapping[str, str]) -> None:
        name, parent, dialect = _local(tag), self._open[-1], self._dialect
        if len(self._open) > DEEPEST:
            raise LexloomError(f"{self._path} is nested deeper than {DEEPEST} levels.")
        attributes = {_local(key): value for key, value in qualified.items()}
        is_running = parent.has_text or parent.is_running or parent.name in ("p", "para", "s")
        self.is_whole |= name == LAST
        self._has_spaces |= name == "bncdoc"
        name = "w" if name == "t" and "word" in attributes else name  # TIGER's
        if self._unread or self._is_unread(name, attributes, is_running):
            self._task.skipped[_UNREAD] += not self._unread
            self._unread += 1
        else:
            self._wanted += name in dialect.only_in
            self._edge(name, attributes, is_running)
            self._sentences += name in SENTENCES
            self._whole += name in CHOICES or name in TOKENS
            if name in dialect.documents and not is_running:
                self._new_document(attributes)
        is_running = is_running and name not in dialect.blocks
        self._open.append(_Open(name, attributes, len(self._parts), is_running))
        if self._unread or not self._wanted:
            self._note_date("")
        elif name == "w" and "word" in attributes:
            self._parts.append(attributes["word"])

    def _is_unread(self, name: str, attributes: Mapping[str, str], is_running: bool) -> bool:
        is_note = name in POINTERS and attributes.get("ref-type") in ("fn", "table-fn")
        is_metadata = name in self._dialect.metadata and not is_running
        is_restored = name == "del" and self._open[-1].name == "restore"
        return (name in self._dialect.unread and not is_restored) or is_metadata or is_note

    def data(self, text: str) -> None:
        element = self._open[-1]
        if self._unread or not self._wanted:
            self._note_date(text)
            return
        if not element.has_text and text.strip():  # so its children were inline after all
            element.has_text, inside = True, self._parts[element.start :]
            self._parts[element.start :] = ["" if x == PERHAPS_BLOCK else x for x in inside]
        self._parts.append(text)

    def end(self, tag: str) -> None:
        if len(self._open) == 1:
            return
        element = self._open.pop()
        name, parent = element.name, self._open[-1]
        if self._unread:
            self._unread -= 1
            return
        self._whole -= name in CHOICES or name in TOKENS
        if name in CHOICES or name in TOKENS or name in POINTERS or element.has_pointer:
            self._parts[element.start :] = self._settled(element)
        parent.has_pointer |= name in POINTERS and parent.name == "sup"
        if parent.name in CHOICES:
            parent.options.append((name, element.start, len(self._parts)))
        if name not in _LINE_BREAKS:
            self._edge(name, {}, element.is_running)
        self._sentences -= name in SENTENCES
        self._wanted -= name in self._dialect.only_in

    def _settled(self, element: _Open) -> list[Part]:
        """What stays of a choice, a word or a pointer."""
        inside = self._parts[element.start :]
        if element.options:
            edited = (x for x in element.options if x[0] in CHOICES[element.name])
            _, start, end = next(edited, element.options[0])
            return self._parts[start:end]
        if element.name in TOKENS:
            return xml_parts.word(inside, element.attributes)
        before = self._parts[max(element.start - 20, 0) : element.start]
        is_citation = element.attributes.get("ref-type", "bibr") == "bibr"
        is_mark = element.has_pointer or (is_citation and xml_parts.is_note_mark(before, inside))
        return [] if is_mark else inside

    def _edge(self, name: str, attributes: Mapping[str, str], is_running: bool) -> None:
        """What the start or end of an element does to the text around it."""
        dialect = self._dialect
        if name in _LINE_BREAKS:
            unsaid = PAGE_BREAK if name in ("pb", "cb") else BREAK
            self._parts.append(
                {"no": NO_BREAK, "yes": BREAK}.get(attributes.get("break", ""), unsaid)
            )
        elif name in _GAPS:
            self._parts.append(" ")
        elif name in dialect.blocks or name in SENTENCES:
            if self._whole or (self._sentences and name not in SENTENCES):
                self._parts.append(" ")
            else:
                self.close()
        elif not (is_running or self._whole or name in TOKENS) and dialect.may_be_block(name):
            self._parts.append(PERHAPS_BLOCK)
            if len(self._parts) > 500:
                self.close()

    def _new_document(self, attributes: Mapping[str, str]) -> None:
        self.close()
        date = attributes.get("date") or attributes.get("year")
        label = attributes.get("id") or attributes.get("url")
        if label or date or not any(x.name in self._dialect.documents for x in self._open):
            # A file of one TEI document goes by its own name, which may hold its date.
            is_only = len(self._open) == 2 and self._dialect.inline is None
            self._name = label if label and not is_only else str(self._path)
            self._dates = {-1: date} if date else {}

    def _note_date(self, text: str) -> None:
        spellings = filter(None, (*map(self._open[-1].attributes.get, _WHEN), text[:100]))
        if date := next(filter(None, (dated("", x) for x in spellings)), None):
            path = [(x.name, x.attributes.get("type", "")) for x in self._open]
            if (rank := self._dialect.date_rank(path)) is not None:
                known = self._dates.setdefault(rank, date)
                if self._dialect.dates[rank] == "sourcedesc":  # of several editions, the earliest
                    self._dates[rank] = min(known, date, key=lambda x: re.findall(r"\d+", x)[0])

    def close(self) -> None:
        document = dated(self._name, self._dates[min(self._dates)] if self._dates else None)
        for is_edge, parts in groupby(self._parts, lambda part: part == PERHAPS_BLOCK):
            if not is_edge:
                self._finished += self._passages(document, list(parts))
        self._parts = []
        for element in self._open:
            element.start = 0

    def _passages(self, document: str, parts: Sequence[Part]) -> Iterator[Passage]:
        texts = [part for part in parts if isinstance(part, str)]
        language = self._task.language
        if len(texts) < len(parts) and not any(map(str.isalnum, "".join(texts))):
            tokens = xml_parts.as_tokens(parts, self._has_spaces)
            if self._sentences:
                yield tagged.passage(document, tokens, language)
            else:
                yield from tagged.passages(document, tokens, language)
        elif text := xml_parts.as_text(parts, self._hyphenation):
            if self._dialect.inline and _HTML.search(text):  # as a feed holds it
                yield from (Passage(document, x) for x in web_page.paragraphs(text))
            else:
                text = _REFERENCE.sub(lambda found: html.unescape(found[0]), text)  # in CDATA
                yield Passage(document, _LEFT_OF_CITATIONS.sub("", text), self._sentences > 0)


@lru_cache(1024)
def _local(name: str) -> str:
    return name.rpartition("}")[2].rpartition(":")[2].lower()
