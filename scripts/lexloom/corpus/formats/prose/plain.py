"""Plain text: a paragraph or sentence a line, hard-wrapped, or already tokenised."""

import operator
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from lexloom.corpus.formats.prose import pages
from lexloom.corpus.formats.prose.hyphenation import Hyphenation
from lexloom.corpus.passages import Passage, Task
from lexloom.files.text import Source, plain_letters, read_lines

# Each opens with the mark, which the search can skip to.
_ATTACHED_MARK = re.compile(
    r"[.,;:?!。，、؟।！？](?<=[^\s.,;:?!].)(?:[\s\"'”’)]|$|(?<=[。，！？]))"
)
_DETACHED_MARK = re.compile(r"[.,](?<=[^\S\n].)(?:\s|$)")
_SENTENCE_END = re.compile(r"[.?!:。！？؟।][\"'”’»」』)\]]*+\s*+$")
_UNSPACED = "[\u3001-\u30ff\u3400-\u9fff\uff01-\uff9f]"  # Chinese and Japanese
_BESIDE = f'(?:{_UNSPACED}|[\\d"—…])'
_NEEDLESS_BREAK = re.compile(
    f"\n(?:(?<={_UNSPACED}\n)(?={_BESIDE})|(?<={_BESIDE}\n)(?={_UNSPACED})|(?<=[，。、]\n))"
)
_WIDEST_WRAP = 120
_FEW_LINES = 50


def layout(sample: list[str]) -> str:
    """Tell 'tokenised', 'wrapped' and 'lines' apart by a file's first lines."""
    sample = list(pages.unpaged(sample))
    lines = [line.rstrip() for line in sample if line.strip()]
    text = "\n".join(lines)
    attached, detached = (len(mark.findall(text)) for mark in (_ATTACHED_MARK, _DETACHED_MARK))
    # Lemmatised corpora have no punctuation at all; tokenised ones keep some, as in "Mr.".
    if detached > 2 * attached:
        return "tokenised"
    if attached * 10 < len(lines):  # or else one long sentence
        is_prose = attached and _SENTENCE_END.search(lines[-1]) and _runs_on(sample)
        return "wrapped" if is_prose else "tokenised"
    # Abbreviations can be many, but prose has commas, or lines that end a sentence.
    signs = sum(", " in line or bool(_SENTENCE_END.search(line)) for line in lines)
    if len(lines) >= _FEW_LINES and signs * 20 < len(lines):
        return "tokenised"
    return "wrapped" if is_wrapped(sample) else "lines"


def is_wrapped(sample: list[str]) -> bool:
    """Whether lines that have another directly below them often stop in mid-sentence."""
    lines = [line.rstrip() for line in sample if line.strip()]
    inner = [line.rstrip() for line, below in pairwise(sample) if line.strip() and below.strip()]
    if not inner:
        return False
    width = sorted(map(len, lines))[len(lines) * 19 // 20]
    cut_short = sum(len(line) > 0.6 * width and not _SENTENCE_END.search(line) for line in inner)
    return (width <= _WIDEST_WRAP and cut_short * 3 >= len(inner)) or _runs_on(sample)


def _runs_on(sample: list[str]) -> bool:
    """Whether full lines go on in lower case.

    In a short text this says more than shares do, which a title, a list or one long line upsets.
    """
    lengths = sorted(len(line.rstrip()) for line in sample if line.strip())
    narrow = [length for length in lengths if length <= _WIDEST_WRAP]
    if not narrow or len(lengths) - len(narrow) > 1 or len(lengths) >= _FEW_LINES:
        return False
    pairs = [(line.rstrip(), below.lstrip()) for line, below in pairwise(sample) if below.strip()]
    full = [line for line, _ in pairs if 0.6 * narrow[-1] < len(line) <= _WIDEST_WRAP]
    continued = [line for line, below in pairs if line and below[0].islower()]
    cut = sum(line in full and not _SENTENCE_END.search(line) for line in continued)
    return 2 * cut > len(continued) and 4 * cut >= len(full)


def read_tokenised(path: Source, task: Task) -> Iterator[Passage]:
    return (Passage(str(path), line, tokenised=True) for line in read_lines(path))


def read_unwrapped(path: Source, task: Task) -> Iterator[Passage]:
    name = str(path)
    return (Passage(name, line) for line in filter(None, pages.unpaged(read_lines(path))))


def read_wrapped(path: Source, task: Task) -> Iterator[Passage]:
    return from_wrapped(pages.unpaged(read_lines(path)), path, task)


def from_wrapped(lines: Iterable[str], path: Source, task: Task) -> Iterator[Passage]:
    # A soft hyphen at a line's end is a real break, and must outlive `plain_letters`.
    lines = (
        x if x.isascii() and "\x1b" not in x else plain_letters(re.sub(r"\xad\s*$", "-", x))
        for x in lines
    )
    join, name = Hyphenation(path, task.language).join, str(path)
    return (Passage(name, x) for x in unwrap(pages.without_lone_numbers(lines), join))


def joined(lines: Iterable[str]) -> str:
    """With a space between them, in scripts that have spaces."""
    text = "\n".join(lines)
    return (text if text.isascii() else _NEEDLESS_BREAK.sub("", text)).replace("\n", " ")


def unwrap(lines: Iterable[str], join: Callable[[str, str], str] = operator.add) -> Iterator[str]:
    """Join lines into paragraphs, which start after a blank line or with a deeper indent."""
    paragraph: list[str] = []
    last_indent = 0
    for line in lines:
        text = line.strip()
        indent = len(line) - len(line.lstrip())
        if text and indent == last_indent and 1 < len(paragraph) < 999 and paragraph[-1][-1] != "-":
            paragraph.append(text)  # as most lines are
            continue
        # Text with no paragraph marks at all is cut now and then, to keep memory flat.
        may_start = indent > last_indent or (indent and len(paragraph) == 1) or len(paragraph) > 999
        if paragraph and (not text or (may_start and _SENTENCE_END.search(paragraph[-1]))):
            yield joined(paragraph)
            paragraph = []
        if paragraph and is_broken(paragraph[-1]):
            paragraph[-1] = join(paragraph[-1], text)
        elif text:
            paragraph.append(text)
        last_indent = indent
    if paragraph:
        yield joined(paragraph)


def is_broken(line: str) -> bool:
    """Whether it ends in half a word. Joined lines that grow past all reason are let be."""
    return line.endswith("-") and line[-2:-1].isalnum() and len(line) < 10_000
