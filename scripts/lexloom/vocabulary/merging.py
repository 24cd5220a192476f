"""One shard's numbered text, put together from others that hold its sentences."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexloom.vocabulary.finder import FoundInAll
from lexloom.vocabulary.numbered import NumberedText, write_readings, write_text

_SENTENCES_AT_ONCE = 65_536
Ids = NDArray[np.int64]


def holders(folders: Sequence[Path], ids: Ids) -> tuple[dict[Path, Ids], Ids]:
    """Which of the ascending `ids` to take from each folder, and those that none holds."""
    found = {}
    for folder in folders:
        if len(ids):
            stored = NumberedText(folder).between(ids[0], ids[-1], ["id"])["id"].to_numpy()
            if (is_held := np.isin(ids, stored)).any():
                found[folder], ids = ids[is_held], ids[~is_held]
    return found, ids


def merge(sources: dict[Path, Ids], folder: Path) -> None:
    """Only the readings that are still used stay, so that removed text leaves no word behind."""
    texts = list(map(NumberedText, sources))
    table = pa.concat_tables(text.table for text in texts).combine_chunks()
    spelt = pc.binary_join_element_wise(*(x.cast(pa.string()) for x in table.columns), "\n")
    same = spelt.combine_chunks().dictionary_encode().indices.to_numpy()
    by_text = np.split(same, np.cumsum([len(text.table) for text in texts]))
    number, kept = np.full(len(table), -1, np.int32), [np.empty(0, np.intp)]
    ids = np.sort(np.concatenate(list(sources.values())))

    def batches() -> Iterator[tuple[pa.Array, FoundInAll]]:
        for part in np.array_split(ids, -(-len(ids) // _SENTENCES_AT_ONCE)):
            parts = zip(texts, sources.values(), by_text, strict=False)
            rows = pa.concat_tables(_taken(*x, part) for x in parts).sort_by("id")
            readings, starts = (rows[name].combine_chunks() for name in ("readings", "starts"))
            used = readings.flatten().to_numpy()
            new = np.flatnonzero((np.bincount(used, minlength=len(number)) > 0) & (number < 0))
            number[new] = sum(map(len, kept)) + np.arange(len(new))
            kept.append(new)
            lengths = readings.value_lengths().to_numpy()
            yield pa.array(part), FoundInAll(lengths, number[used], starts.flatten().to_numpy())

    write_text(batches(), folder)
    first = np.unique(same, return_index=True)[1]
    write_readings(table.take(first[np.concatenate(kept)]), folder)


def _taken(text: NumberedText, ids: Ids, numbers: NDArray[np.int32], part: Ids) -> pa.Table:
    rows = text.between(part[0], part[-1])
    rows = rows.filter(np.isin(rows["id"].to_numpy(), ids))
    old = rows["readings"].combine_chunks()
    new = pa.ListArray.from_arrays(old.offsets, numbers[old.values.to_numpy()])
    return rows.set_column(1, "readings", new)
