"""CoNLL-U: sentences that come with their lemmas, parts of speech and perhaps parses."""

from collections.abc import Iterator
from itertools import chain

from lexloom.corpus.passages import Passage, Tag, Task
from lexloom.files.errors import LexloomError
from lexloom.files.text import Source, plain_letters, read_lines

COLUMNS = 10


def read(path: Source, task: Task) -> Iterator[Passage]:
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
            row = [cell.strip() for cell in plain_letters(line).strip().split("\t")]
            if len(row) != COLUMNS or not row[0].replace("-", "").replace(".", "").isdigit():
                raise LexloomError(
                    f"{path}, line {number}: a CoNLL-U word needs a number and {COLUMNS} "
                    f"tab-separated columns; this line has {len(row)} and starts with '{row[0]}'."
                )
            rows.append(row)


def _sentence(document: str, rows: list[list[str]]) -> Passage:
    text = ""
    tags: list[Tag] = []
    heads = []
    fused_until, span = 0, (0, 0)
    for number, form, lemma, pos, _, _, head, *_, misc in rows:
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
            heads.append(int(head) - 1 if head.isdecimal() else len(rows))
    is_parsed = max(heads, default=0) < len(tags)
    return Passage(document, text.rstrip(), True, tags, heads if is_parsed else None)
