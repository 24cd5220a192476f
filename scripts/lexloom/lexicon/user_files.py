"""Word lists and groups of related words, as users write them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import product
from pathlib import Path
from typing import Literal

from lexloom.files.errors import LexloomError
from lexloom.files.tables import ROWS_ABOVE_HEADER, Row, as_number, read_rows
from lexloom.files.text import is_binary, plain_letters, read_lines
from lexloom.lexicon import solr_syntax
from lexloom.terminal.progress import warn

Layout = Literal["groups", "headed"]
_WORD_COLUMN = re.compile(
    r"(word|term|lemma|head ?word|source|target|synonym|neighbou?r|related)s?[ _]?\d*",
    re.IGNORECASE,
)
_OTHER_COLUMN = re.compile(
    r"(id|rank|freq|frequency|count|pos|score|weight|note|comment)s?", re.IGNORECASE
)


class OneWay(list[str]):
    """A pair from a mapping: the second word is related to the first, and not the other way."""


def _body(path: Path) -> list[tuple[int, list[str]]]:
    """The rows below any title and header, without the columns that hold no words."""
    rows = list(read_rows(path))
    for place, row in enumerate(rows[:ROWS_ABOVE_HEADER]):
        if _is_header(row, rows[:place]):
            if place:
                warn(f"{path}: skipped the title above the header on line {row.line}.")
            other = {n for n, cell in enumerate(row.cells) if not _WORD_COLUMN.fullmatch(cell)}
            if other:
                names = ", ".join(row.cells[n] or f"number {n + 1}" for n in sorted(other))
                warn(f"{path}: skipped the columns that hold no words: {names}.")
            rows = [
                Row(line, [cell for n, cell in enumerate(cells) if n not in other])
                for line, cells in rows[place + 1 :]
            ]
            break
    if rows and all(len(row.cells) > 1 and row.cells[0].isdecimal() for row in rows):
        warn(f"{path}: skipped the first column, which holds numbers.")
        rows = [Row(line, cells[1:]) for line, cells in rows]
    if not (found := [(row.line, words) for row in rows if (words := row.words())]):
        raise LexloomError(f"{path} holds no words.")
    return found


def _is_header(row: Row, above: Sequence[Row]) -> bool:
    """Any column's name can be a word too, so one alone proves nothing."""
    known = [x for x in row.cells if _WORD_COLUMN.fullmatch(x) or _OTHER_COLUMN.fullmatch(x)]
    has_words = any(map(_WORD_COLUMN.fullmatch, known))
    is_set_off = bool(above) and " " in above[0].cell(0) and row.line > above[-1].line + 1
    below_titles = all(len(title.words()) == 1 for title in above)
    return has_words and (below_titles or is_set_off) and (len(known) > 1 or is_set_off)


def read_word_list(path: Path) -> list[str]:
    """The first cell of each row, each once."""
    rows = _body(path)
    if longer := [number for number, cells in rows if len(cells) > 1]:
        warn(
            f"{path}, line {longer[0]}: skipped all but a row's first cell. Write one word a line."
        )
    return list(dict.fromkeys(cells[0] for _, cells in rows))


def read_groups(path: Path) -> list[list[str]]:
    """Rows of two or more related words, or the rules of a Solr synonym file."""
    if groups := _solr_groups(path):
        return groups
    # In "car<TAB>auto, automobile" the second cell is a list.
    rows = [
        (n, [word for cell in row for word in re.split("[,;] ", cell)]) for n, row in _body(path)
    ]
    if all(len(cells) == 1 for _, cells in rows):  # only spaces, as in Faruqui's lexicons
        rows = [(number, cells[0].split()) for number, cells in rows]
    if all(len(cells) > 2 and as_number(cells[-1]) is not None for _, cells in rows):
        warn(f"{path}: skipped the last column, which holds numbers.")
        rows = [(number, cells[:-1]) for number, cells in rows]
    for number, cells in rows:
        if len(cells) < 2:
            raise LexloomError(
                f"{path}, line {number}: '{cells[0]}' stands alone. Write two or more related "
                "words a line, with tabs, commas or semicolons between them."
            )
    return [cells for _, cells in rows]


def _solr_groups(path: Path) -> list[list[str]]:
    """Nothing, unless the file has a mapping. The words that one maps to are not a group."""
    lines = [] if is_binary(path) else [plain_letters(line).strip() for line in read_lines(path)]
    rules = [(n, line) for n, line in enumerate(lines, 1) if line and not line.startswith("#")]
    if not any(solr_syntax.is_mapping(line) for _, line in rules):
        return []
    groups: list[list[str]] = []
    for number, line in rules:
        sides = solr_syntax.read_sides(line)
        words = [word for side in sides for word in side]
        if len(sides) > 2 or not all(sides) or len(words) < 2 or "\t" in "".join(words):
            raise LexloomError(
                f"{path}, line {number}: a file with '=>' is read as Solr synonyms. Write "
                "'car => car, automobile' or 'car, automobile'."
            )
        left, *right = ([" ".join(word.split()) for word in side] for side in sides)
        groups += [OneWay(x) for x in product(left, *right) if x[0] != x[1]] if right else [left]
    if not groups:
        raise LexloomError(f"{path} maps each word to itself alone.")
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
        for word in found[:1] if headed or isinstance(group, OneWay) else members:
            if word:
                related[word] |= members - {word}
    return {word: sorted(others) for word, others in sorted(related.items()) if others}
