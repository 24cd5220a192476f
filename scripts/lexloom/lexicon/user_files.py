"""Word lists and groups of related words, as users write them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import permutations, product, takewhile
from pathlib import Path
from statistics import median_low
from typing import Literal

from lexloom.files.errors import LexloomError
from lexloom.files.headers import column_name, find_header
from lexloom.files.rows import Row, as_number, holds_numbers
from lexloom.files.tables import read_table
from lexloom.files.text import is_binary, plain_letters, read_lines
from lexloom.lexicon import solr_syntax
from lexloom.lexicon.synsets import opposites, read_synsets
from lexloom.terminal.progress import warn

Layout = Literal["groups", "headed"]
_Body = list[tuple[int, list[str]]]  # each row's line and words
_RELATED = "synonym|neighbou?r|related"
_COLUMNS = {
    "word": re.compile(rf"(word|term|lemma|head ?word|source|target|{_RELATED})s? ?\d*"),
    "rating": re.compile(r"(score|weight|rating)s?|similarity"),
    "other": re.compile(r"(id|rank|freq|frequency|count|pos|note|comment)s?"),
}
# A comma parts the words of a list, but not "1,000" or the places in "N,N-dimethyl".
_PLACE = r"(?>alpha|beta|gamma|cis|trans|\d{1,3}[a-z]?|\w)'?"
_LISTED_WORD = re.compile(rf"(?:\b(?:{_PLACE},){{1,9}}{_PLACE}-|\d,(?=\d)|[^,;])++")
_SERIES = re.compile(r", (?:and|or|&) ")  # a name such as "Food, Drug, and Cosmetic Act"
# It stands apart from the words, unlike the brackets of "401(k)" and "(S)-ibuprofen".
_LABEL = re.compile(r"(?<!\S)(?:\((?:[^()]|\([^()]*+\))*+\)|\[[^\[\]]*+\])(?![^\s,;])")


class OneWay(list[str]):
    """The other words are related to the first, but not the other way, nor to each other."""


def _body(path: Path) -> tuple[_Body, list[str]]:
    """The words below any title and header, and the names of columns that rate them."""
    titles, header, names, rows = find_header(read_table(path), _COLUMNS, ["word"], of_words=True)
    ratings = []
    if titles and header:
        warn(f"{path}: skipped the title above the header on line {header.line}.")
    if header and "word" not in names:
        warn(f"{path}: skipped line {header.line}, which was taken for a header.")
    elif header:
        other = {
            n: header.cells[n] or f"number {n + 1}" for n, x in enumerate(names) if x != "word"
        }
        if other:
            warn(f"{path}: skipped the columns that hold no words: {', '.join(other.values())}.")
        ratings = [
            x for n, x in other.items() if n and names[n] != "other" and holds_numbers(rows, n)
        ]
        # The head comes first, wherever its column stands.
        heads = {n for n, x in enumerate(header.cells) if not re.match(_RELATED, column_name(x))}

        def in_order(cells: list[str]) -> list[str]:
            kept = (n for n in range(len(cells)) if n not in other)
            return [cells[n] for n in sorted(kept, key=lambda n: n not in heads)]

        rows = [Row(line, in_order(cells)) for line, cells in rows]
    if rows and all(len(row.cells) > 1 and row.cells[0].isdecimal() for row in rows):
        warn(f"{path}: skipped the first column, which holds numbers.")
        rows = [Row(line, cells[1:]) for line, cells in rows]
    if not (found := [(row.line, words) for row in rows if (words := row.words())]):
        raise LexloomError(f"{path} holds no words.")
    return found, ratings


def read_word_list(path: Path) -> list[str]:
    """The first cell of each row, each once."""
    rows, _ = _body(path)
    if longer := [number for number, cells in rows if len(cells) > 1]:
        warn(
            f"{path}, line {longer[0]}: skipped all but a row's first cell. Write one word a line."
        )
    return list(dict.fromkeys(cells[0] for _, cells in rows))


def pairs_in(group: list[str]) -> Iterator[tuple[str, str]]:
    if isinstance(group, OneWay):
        return product(group[:1], group[1:])
    return permutations(sorted(set(group)), 2)


def read_groups(path: Path) -> list[list[str]]:
    """Rows of two or more related words, a Solr synonym file, or a published thesaurus."""
    if synsets := read_synsets(path):
        return [(OneWay if x.is_headed else list)(x.words) for x in synsets if len(x.words) > 1]
    if groups := _solr_groups(path):
        return groups
    body, ratings = _body(path)
    rows = _with_lists_split([(number, _without_labels(cells)) for number, cells in body])
    if all(len(cells) == 1 for _, cells in rows):  # only spaces, as in Faruqui's lexicons
        rows = [(number, cells[0].split()) for number, cells in rows]
    rows, ratings = _without_ratings(path, rows, ratings)
    if ratings:
        warn(
            f"{path}: every row counts as synonyms, whatever its rating in {', '.join(ratings)}. "
            "Delete the rows that are rated too low."
        )
    for number, cells in rows:
        if len(cells) < 2:
            raise LexloomError(
                f"{path}, line {number}: '{cells[0]}' stands alone. Write two or more related "
                "words a line, with tabs, commas or semicolons between them."
            )
    return [cells for _, cells in rows]


def read_opposites(path: Path, *, or_rows: bool) -> list[tuple[str, str]]:
    """Those of a published thesaurus. In any other file, each row may hold opposites."""
    if synsets := read_synsets(path):
        return opposites(synsets)
    return [pair for group in read_groups(path) for pair in pairs_in(group)] if or_rows else []


def _without_labels(cells: list[str]) -> list[str]:
    """As in "car (informal, dated)", where the file's separator may have cut the label."""
    bare = [" ".join(x.split()) for x in _LABEL.sub("", "\t".join(cells)).split("\t") if x.strip()]
    return bare if len(bare) >= min(len(cells), 2) else cells


def _with_lists_split(rows: _Body) -> _Body:
    """Where more rows give each word a cell than hold a list, a comma is part of a phrase."""
    split = [(number, _listed(cells)) for number, cells in rows]
    pairs = [(len(x), len(y)) for (_, x), (_, y) in zip(rows, split, strict=True)]
    with_lists = sum(words > cells for cells, words in pairs)
    return split if with_lists >= sum(words == cells > 2 for cells, words in pairs) else rows


def _listed(cells: list[str]) -> list[str]:
    """The first of several cells is one term. A later one may be a list: "auto, automobile"."""
    words, lists = (cells[:1], cells[1:]) if len(cells) > 1 else ([], cells)
    for cell in lists:
        if _SERIES.search(cell):
            words.append(cell)
        else:
            words += _LISTED_WORD.findall(cell) if len(cells) == 2 else re.split("[,;] ", cell)
    return [word.strip() for word in words if word.strip()] or cells


def _without_ratings(path: Path, rows: _Body, ratings: list[str]) -> tuple[_Body, list[str]]:
    """Numbers may follow the words of the rows, as in WordSim-353."""
    counts = [
        sum(1 for _ in takewhile(lambda x: as_number(x) is not None, reversed(cells[2:])))
        for _, cells in rows
    ]
    if not (count := median_low(counts)):
        return rows, ratings
    last = "the last column" if count == 1 else f"the last {count} columns"
    warn(f"{path}: skipped the numbers in {last}.")
    rated = zip(rows, counts, strict=True)
    rows = [(n, cells[: len(cells) - min(count, numbers)]) for (n, cells), numbers in rated]
    return rows, [*ratings, last]


def _solr_groups(path: Path) -> list[list[str]]:
    """Nothing, without a mapping or an escaped comma. The words that one maps to are no group."""
    lines = [] if is_binary(path) else [plain_letters(line).strip() for line in read_lines(path)]
    rules = [(n, line) for n, line in enumerate(lines, 1) if line and not line.startswith("#")]
    if not any(solr_syntax.is_mapping(line) or "\\," in line for _, line in rules):
        return []
    groups: list[list[str]] = []
    for number, line in rules:
        sides = solr_syntax.read_sides(line)
        words = [word for side in sides for word in side]
        if len(sides) > 2 or not all(sides) or len(words) < 2 or "\t" in "".join(words):
            raise LexloomError(
                f"{path}, line {number}: a file with '=>' or '\\,' is read as Solr synonyms. "
                "Write 'car => car, automobile' or 'car, automobile'."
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
