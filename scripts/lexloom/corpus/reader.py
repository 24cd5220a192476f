"""From files to sentences, with an account of what was read and what was not."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from lexloom.corpus import detection, exports, splitting
from lexloom.corpus.formats.markup import word_file
from lexloom.corpus.passages import Passage, Tag, Task, Unreadable
from lexloom.corpus.sources import BESIDE_THE_TEXT, HIDDEN, beside_the_text
from lexloom.files import archives
from lexloom.files.errors import LexloomError
from lexloom.files.text import (
    Held,
    Source,
    encoding_of,
    first_bytes,
    hold,
    plain_letters,
    without_controls,
)

_OFFICE_PARTS = {"[Content_Types].xml", "mimetype"}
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
        self,
        language: str = "en",
        file_format: str = "auto",
        column: str | None = None,
        encoding: str | None = None,
        *,
        whole: bool = False,
    ) -> None:
        """With `whole`, records and paragraphs are not cut into sentences."""
        self._task = Task(language, column, whole)
        self._format, self._encoding = file_format, encoding
        self.formats: Counter[str] = Counter()
        self.assumed: Counter[str] = Counter()  # files by encoding, if not UTF-8
        self.skipped_files: dict[str, str] = {}  # each with the reason
        self.skipped_parts = self._task.skipped
        self.sentences = 0

    def read(self, path: Source, depth: int = 0) -> Iterator[Sentence]:
        source = hold(path)
        found = detection.container_format(source)
        if found in ("zip", "tar") and depth >= archives.MOST_NESTING:
            raise LexloomError(
                f"{path} lies inside {archives.MOST_NESTING} other archives, which is past the "
                "limit. Unpack it yourself."
            )
        try:
            if found == "zip":
                yield from self._read_zip(source, depth + 1)
            elif found == "tar":
                names = archives.tar_names(source)
                yield from self._read_all(source, names, archives.tar_members(source), depth + 1)
            else:
                if not found:
                    source, found = self._as_text(source)
                yield from self._sentences(detection.READERS[found](source, self._task), found)
        except Unreadable as reason:
            self.skipped_files[str(path)] = str(reason)

    def _as_text(self, source: Source) -> tuple[Source, str]:
        if exports.format_of(first_bytes(source, exports.START_BYTES)):  # a packed one
            raise Unreadable(exports.REASON)
        if not (encoding := encoding_of(source)):
            raise Unreadable("it is not text")
        if not self._encoding and encoding != "utf-8":
            self.assumed[encoding] += 1
        source = Held(str(source), source, self._encoding or encoding)
        is_chosen = self._format != "auto"
        return source, self._format if is_chosen else detection.text_format(source, self._task)

    def _read_zip(self, path: Source, depth: int) -> Iterator[Sentence]:
        with archives.open_zip(path) as archive:
            members = archives.members(archive)
            if word_file.recognises(members):
                yield from self._sentences(word_file.read(path, self._task), "docx")
            elif _OFFICE_PARTS & members.keys():
                raise Unreadable("it is an office document or e-book, not text")
            else:
                yield from self._read_all(path, members, members.items(), depth)

    def _read_all(
        self,
        archive: Source,
        names: Collection[str],
        members: Iterable[tuple[str, Source | None]],
        depth: int,
    ) -> Iterator[Sentence]:
        beside = beside_the_text(names)
        for name, member in members:
            if archives.is_hidden(name):
                self.skipped_files[f"{archive}/{name}"] = HIDDEN
            elif name in beside:
                self.skipped_files[f"{archive}/{name}"] = BESIDE_THE_TEXT
            elif member is None:
                self.skipped_files[f"{archive}/{name}"] = "it is a link, or not a file"
            else:
                yield from self.read(member, depth)

    def _sentences(self, passages: Iterable[Passage], found: str) -> Iterator[Sentence]:
        position, language = 0, self._task.language
        new = partial(tuple.__new__, Sentence)  # twice as fast as the class
        for document, passage, tokenised, tags, heads in passages:
            if not (passage := (passage if tags else plain_letters(passage)).strip()):
                continue
            for text in (passage,) if tokenised or self._task.whole else _split(passage, language):
                yield new((text, document, position, tokenised, tags, heads))
                position += 1
        if not position:
            raise Unreadable("it holds no sentence")
        self.sentences += position
        self.formats[found] += 1

    def account(self) -> str:
        formats = ", ".join(f"{count:,} {name}" for name, count in self.formats.most_common())
        unit = "Records and paragraphs" if self._task.whole else "Sentences"
        lines = [f"{unit} read: {self.sentences:,}. Files by format: {formats or 'none'}."]
        if assumed := ", ".join(f"{count:,} {name}" for name, count in self.assumed.most_common()):
            lines.append(f"Files by assumed encoding: {assumed} (see reading.encoding).")
        skipped = [f"Skipped {file}: {reason}." for file, reason in self.skipped_files.items()]
        lines += skipped[:_NAMED_FILES]
        rest = Counter(list(self.skipped_files.values())[_NAMED_FILES:])
        lines += [f"Skipped {count:,} more, each because {why}." for why, count in rest.items()]
        lines += [f"Skipped {what}: {n:,}." for what, n in sorted(self.skipped_parts.items())]
        return without_controls("\n".join(lines))


def _split(text: str, language: str) -> list[str]:
    is_even = text.isprintable() and "  " not in text  # it has no other white space
    return splitting.split(text if is_even else " ".join(text.split()), language)
