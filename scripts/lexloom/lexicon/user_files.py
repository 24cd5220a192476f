"""Word lists and groups of related words, as users write them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from lexloom.errors import LexloomError
from lexloom.textfiles import read_rows

# Any of these can be a word too, so a list's first row is a header only with a second column.
_HEADER_CELL = re.compile(
    r"(word|term|lemma|headword|synonym|neighbou?r|frequency|count|pos|score|weight)s?[ _]?\d?",
    re.IGNORECASE,
)


def _body(path: Path) -> list[tuple[int, list[str]]]:
    rows = read_rows(path)
    if rows and len(rows[0][1]) > 1 and all(map(_HEADER_CELL.fullmatch, rows[0][1])):
        rows = rows[1:]
    if not rows:
        raise LexloomError(f"{path} holds no words.")
    return rows


def read_word_list(path: Path) -> list[str]:
    """The first cell of each row, each once."""
    return list(dict.fromkeys(cells[0] for _, cells in _body(path)))


def read_groups(path: Path) -> list[list[str]]:
    """Rows of two or more related words."""
    # In "car<TAB>auto, automobile" the second cell is a list.
    rows = [
        (n, [word for cell in row for word in re.split("[,;] ", cell)]) for n, row in _body(path)
    ]
    if all(len(cells) == 1 for _, cells in rows):  # only spaces, as in Faruqui's lexicons
        rows = [(number, cells[0].split()) for number, cells in rows]
    groups = []
    for number, cells in rows:
        if len(cells) < 2:
            raise LexloomError(
                f"{path}, line {number}: '{cells[0]}' stands alone. Write two or more related "
                "words a line, with tabs, commas or semicolons between them."
            )
        groups.append(cells)
    return groups


def related_words(
    groups: Iterable[Sequence[str]], words: Collection[str], *, headed: bool = False
) -> dict[str, list[str]]:
    """For each of `words`, the others that share a group with it; case counts only to tell apart.

    In `headed` groups, as in a printed thesaurus, the rest are related to the first word alone.
    """
    spelling = {word.lower().replace(" ", "_"): word for word in words}
    spelling |= {word.lower(): word for word in words} | {word: word for word in words}
    related: dict[str, set[str]] = defaultdict(set)
    for group in groups:
        found = [spelling.get(word) or spelling.get(word.lower()) for word in group]
        members = {word for word in found if word}
        for word in found[:1] if headed else members:
            if word:
                related[word] |= members - {word}
    return {word: sorted(others) for word, others in sorted(related.items()) if others}
