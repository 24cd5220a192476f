"""CoNLL-U: sentences that come with their lemmas and parts of speech."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from lexloom.corpus.passages import Passage, Tag
from lexloom.errors import LexloomError
from lexloom.textfiles import read_lines

COLUMNS = 10


def read(path: Path) -> Iterator[Passage]:
    document = str(path)
    rows: list[list[str]] = []
    for number, line in enumerate(chain(read_lines(path), [""]), 1):
        if not line.strip():
            if rows:
                yield _sentence(document, rows)
            rows = []
        elif line.startswith("# newdoc"):
            document = line.partition("=")[2].strip() or str(path)
        elif not line.startswith("#"):
            row = [cell.strip() for cell in line.strip().split("\t")]
            if len(row) != COLUMNS or not row[0].replace("-", "").replace(".", "").isdigit():
                raise LexloomError(
                    f"{path}, line {number}: a CoNLL-U word needs a number and {COLUMNS} "
                    f"tab-separated columns; this line has {len(row)} and starts with '{row[0]}'."
                )
            rows.append(row)


def _sentence(document: str, rows: list[list[str]]) -> Passage:
    text = ""
    tags: list[Tag] = []
    fused_until, span = 0, (0, 0)
    for number, form, lemma, pos, *_, misc in rows:
        if "." in number:  # an empty node, which has no text
            continue
        first, _, last = number.partition("-")
        # The words of a fused token ("im" = "in dem") all take the span of that token.
        if int(first) > fused_until:
            span = len(text), len(text) + len(form)
            text += form if "SpaceAfter=No" in misc else f"{form} "
        if last:
            fused_until = int(last)
        else:
            tags.append((*span, form if lemma == "_" else lemma, pos))
    return Passage(document, text.rstrip(), tokenised=True, tags=tags)
