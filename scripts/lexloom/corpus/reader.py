"""From files to sentences, with an account of what was read and what was not."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

import sentencex

from lexloom.corpus.detection import detect_format
from lexloom.corpus.formats import (
    conllu,
    json_lines,
    mediawiki,
    news,
    parquet,
    plain,
    table,
    web_page,
    wikiextractor,
)
from lexloom.corpus.passages import Passage, Tag, Task
from lexloom.corpus.sources import BESIDE_THE_TEXT, beside_the_text
from lexloom.files import archives
from lexloom.files.errors import LexloomError
from lexloom.files.text import Source, hold, plain_letters

_READERS: dict[str, Callable[[Source, Task], Iterator[Passage]]] = {
    "lines": plain.read_unwrapped,
    "wrapped": plain.read_wrapped,
    "tokenised": plain.read_tokenised,
    "news": news.read,
    "wikiextractor": wikiextractor.read,
    "mediawiki": mediawiki.read,
    "conllu": conllu.read,
    "jsonl": json_lines.read,
    "table": table.read,
    "parquet": parquet.read,
    "html": web_page.read,
}
_HAS_WORD = re.compile(r"\w")
_OFFICE_PARTS = {"[Content_Types].xml", "mimetype"}
_UNREAD = {"binary": "it is not text", "tar": "it is a tar archive; unpack it first"}
_NAMED_FILES = 10


class Sentence(NamedTuple):
    text: str
    document: str
    position: int  # among the sentences of its file
    tokenised: bool
    tags: list[Tag] | None
    heads: list[int] | None


class CorpusReader:
    def __init__(
        self, language: str = "en", file_format: str = "auto", column: str | None = None
    ) -> None:
        self._task, self._format = Task(language, column), file_format
        self.formats: Counter[str] = Counter()
        self.skipped_files: dict[str, str] = {}  # each with the reason
        self.skipped_parts = self._task.skipped
        self.sentences = 0

    def read(self, path: Source, depth: int = 0) -> Iterator[Sentence]:
        source = hold(path)
        found = detect_format(source, self._format, self._task.column)
        if found == "zip":
            yield from self._read_archive(source, depth + 1)
            return
        before = self.sentences
        if found in _READERS:
            for passage in _READERS[found](source, self._task):
                document, _, tokenised, tags, heads = passage
                for text in self._split(passage):
                    yield Sentence(text, document, self.sentences - before, tokenised, tags, heads)
                    self.sentences += 1
        if self.sentences > before:
            self.formats[found] += 1
        else:
            self.skipped_files[str(path)] = _UNREAD.get(found, "it holds no sentence")

    def _read_archive(self, path: Source, depth: int) -> Iterator[Sentence]:
        if depth > archives.MOST_NESTING:
            raise LexloomError(
                f"{path} lies inside {archives.MOST_NESTING} other archives, which is past the "
                "limit. Unpack it yourself."
            )
        with archives.open_zip(path) as archive:
            members = archives.members(archive)
            if _OFFICE_PARTS & members.keys():
                self.skipped_files[str(path)] = "it is an office document or e-book, not text"
                return
            beside = beside_the_text(members)
            for name, member in members.items():
                if archives.is_hidden(name):
                    self.skipped_files[str(member)] = "it is hidden"
                elif name in beside:
                    self.skipped_files[str(member)] = BESIDE_THE_TEXT
                else:
                    yield from self.read(member, depth)

    def _split(self, passage: Passage) -> list[str]:
        text = passage.text if passage.tags else plain_letters(passage.text)
        if passage.tokenised:
            return [text] if (text := text.strip()) else []
        is_even = text.isprintable() and "  " not in text  # it has no other white space
        pieces = sentencex.segment(
            self._task.language, text.strip() if is_even else " ".join(text.split())
        )
        return [piece.strip() for piece in pieces if _HAS_WORD.search(piece)]

    def account(self) -> str:
        formats = ", ".join(f"{count:,} {name}" for name, count in self.formats.most_common())
        lines = [f"Sentences read: {self.sentences:,}. Files by format: {formats or 'none'}."]
        skipped = [f"Skipped {file}: {reason}." for file, reason in self.skipped_files.items()]
        lines += skipped[:_NAMED_FILES]
        rest = Counter(list(self.skipped_files.values())[_NAMED_FILES:])
        lines += [f"Skipped {count:,} more, each because {why}." for why, count in rest.items()]
        lines += [f"Skipped {what}: {count:,}." for what, count in self.skipped_parts.items()]
        return "\n".join(lines)
