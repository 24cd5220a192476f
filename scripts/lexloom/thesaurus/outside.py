"""Other people's neighbour lists."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from lexloom.files.errors import LexloomError
from lexloom.files.tables import as_number, read_rows
from lexloom.files.text import is_binary, read_lines
from lexloom.vectors.lists import NeighbourLists, from_table

_COLUMNS = {"word", "neighbour"}


def _is_parquet(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"PAR1"


def holds_lists(path: Path) -> bool:
    """Whether a file has neighbour lists. In a file of vectors, only numbers follow each word."""
    if _is_parquet(path) or is_binary(path):
        return _is_parquet(path)
    rows = [line.split() for line in islice(read_lines(path), 20)]
    return any(len(cells) == 1 or None in map(as_number, cells[1:]) for cells in rows)


def load_lists(path: Path, words: Sequence[str], top: int) -> NeighbourLists:
    """The lists among `words`, ordered by `rank`, or else by `score`, or else as they stand."""
    rows = _parquet_rows(path) if _is_parquet(path) else _text_rows(path)
    spelling = {word.lower().replace(" ", "_"): word for word in words}
    spelling |= {word.lower(): word for word in words} | {word: word for word in words}
    order: dict[tuple[str | None, ...], float] = {}
    for *pair, place in rows:
        key = tuple(spelling.get(str(word)) or spelling.get(str(word).lower()) for word in pair)
        if None not in key:
            order[key] = min(place, order.get(key, place))
    if not order:
        raise LexloomError(f"No line of {path} holds two words of the vocabulary.")
    word, neighbour = zip(*order, strict=True)
    ranks = list(order.values())
    table = pa.table({"word": word, "neighbour": neighbour, "rank": ranks, "score": ranks})
    lists = from_table(table, words)
    return NeighbourLists(words, lists.neighbours[:, :top], -lists.scores[:, :top])


def _parquet_rows(path: Path) -> list[tuple[str, str, float]]:
    table = pq.read_table(path)
    if not set(table.column_names) >= _COLUMNS:
        raise LexloomError(f"{path} needs the columns 'word' and 'neighbour'.")
    return [
        (row["word"], row["neighbour"], row.get("rank", -row.get("score", 0)))
        for row in table.to_pylist()
    ]


def _text_rows(path: Path) -> list[tuple[str, str, float]]:
    rows, names = [(row.line, row.words()) for row in read_rows(path)], None
    for place, (_, cells) in enumerate(rows[:5]):  # a title may stand above the header
        header = [cell.lower().replace("neighbor", "neighbour") for cell in cells]
        if set(header) >= _COLUMNS:
            rows, names = rows[place + 1 :], header
            break
    found = []
    lengths = Counter(len(cells) for _, cells in rows)
    if names is None and set(lengths) == {3} and as_number(rows[0][1][2]) is not None:
        by_word = Counter(cells[0] for _, cells in rows)
        places = {(cells[0], cells[2]) for _, cells in rows}
        is_rank = all(
            (word, str(n)) in places for word in by_word for n in range(1, by_word[word] + 1)
        )
        names = ["word", "neighbour", "rank" if is_rank else "score"]
    for number, cells in rows:
        row = dict(zip(names or ["word", "neighbour"], cells, strict=False))
        by, sign = ("rank", 1) if "rank" in row else ("score", -1)
        value = as_number(row.get(by, "0"))
        if value is None or not row.keys() >= _COLUMNS:
            raise LexloomError(
                f"{path}, line {number}: expected a word, its neighbour and optionally a score, "
                "with tabs, commas or semicolons between them."
            )
        others = [row["neighbour"]] if names else cells[1:]
        found += [(row["word"], other, sign * value) for other in others]
    return found
