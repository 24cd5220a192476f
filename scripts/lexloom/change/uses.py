"""A sample of each word's uses in each period, as an occurrence table.

Beside the shared columns, it has each use's `period` (1 or 2), `date` and `document`.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from lexloom.change import periods
from lexloom.change.candidates import Candidate, bare
from lexloom.contexts import table
from lexloom.corpus.documents import named, shown
from lexloom.corpus.listing import Corpus, listing_of
from lexloom.files.hashes import text_id
from lexloom.lexicon.parts_of_speech import UNKNOWN

_SCHEMA = pa.schema(
    {"id": pa.int64(), "pos": pa.string(), "sentence_id": pa.int64(), "word": pa.string()}
    | dict.fromkeys(["period", "start", "end"], pa.int64())
    | dict.fromkeys(["date", "document"], pa.string())
)
_CHUNK = re.compile(r"\S+")


class Use(NamedTuple):
    word: str
    period: int
    text: str
    start: int
    end: int
    date: str | None
    document: str


def sample(
    folder: Path, period: int, words: Sequence[Candidate], maximum: int, side: int, seed: int
) -> Iterator[Use]:
    """Up to `maximum` uses of each word, cut to `side` words on each side."""
    counts = {row.lemma: (row.first, row.second)[period - 1] for row in words}
    return at_places(folder, period, words, _draw(folder, counts, maximum, seed), side)


def at_places(
    folder: Path,
    period: int,
    words: Sequence[Candidate],
    places: Iterable[tuple[int, int]],
    side: int,
) -> Iterator[Use]:
    by_line = defaultdict(list)
    for number, place in places:
        by_line[number].append(place)
    spelling, numbers = {row.lemma: row.word for row in words}, sorted(by_line)
    for number, line in zip(numbers, periods.read_period(folder, numbers), strict=True):
        for place in by_line[number]:
            marked = _crop(*locate(line, place), side)
            yield Use(spelling[line.lemmas[place]], period, *marked, line.date, line.document)


def _draw(
    folder: Path, counts: Mapping[str, int], maximum: int, seed: int
) -> Iterator[tuple[int, int]]:
    """Line and place of each drawn occurrence. A word's draw does not depend on the others."""
    ahead = {
        lemma: sorted(random.Random(f"{seed} {lemma}").sample(range(n), min(n, maximum)))[::-1]
        for lemma, n in counts.items()
        if n
    }
    seen = dict.fromkeys(ahead, 0)
    for number, lemmas in enumerate(periods.read_lemmas(folder)):
        if not ahead.keys().isdisjoint(lemmas):
            for place, lemma in enumerate(lemmas):
                if wanted := ahead.get(lemma):
                    if seen[lemma] == wanted[-1]:
                        wanted.pop()
                        yield number, place
                    seen[lemma] += 1


def locate(line: periods.Line, place: int) -> tuple[str, int, int]:
    """The text of a line, and where one of its lemmas stands in it."""
    if line.text and line.starts and line.ends:
        return line.text, line.starts[place], line.ends[place]
    text = (line.text or "").strip() or " ".join(bare(lemma) or lemma for lemma in line.lemmas)
    chunks = list(_CHUNK.finditer(text))
    if len(chunks) == len(line.lemmas):
        return text, *chunks[place].span()
    # The running text has punctuation that the lemmas lack: take the likest word near the place.
    lemma, expected = bare(line.lemmas[place]).lower(), (place + 0.5) / len(line.lemmas)

    def fit(n: int) -> float:
        likeness = SequenceMatcher(None, lemma, chunks[n][0].lower()).ratio()
        return likeness - abs((n + 0.5) / len(chunks) - expected)

    return text, *chunks[max(range(len(chunks)), key=fit)].span()


def _crop(text: str, start: int, end: int, side: int) -> tuple[str, int, int]:
    reach = 50 * side  # so that a book on one line is not searched whole for each use
    before = [x.start() for x in _CHUNK.finditer(text, max(start - reach, 0), start)][-side:]
    after = [x.end() for x in _CHUNK.finditer(text, end, end + reach)][:side]
    first, last = min(before, default=start), max(after, default=end)
    return text[first:last], start - first, end - first


def write_uses(uses: list[Use], folder: Path) -> None:
    uses = sorted(uses, key=lambda use: (use.word, use.period, text_id(use.text), use.start))
    ids = [text_id(use.text) for use in uses]
    columns = {name: [use[n] for use in uses] for n, name in enumerate(Use._fields)}
    texts = dict(sorted(zip(ids, columns.pop("text"), strict=True)))
    shared = {"id": range(len(uses)), "pos": [UNKNOWN] * len(uses), "sentence_id": ids}
    sentences = pa.table(
        [list(texts), list(texts.values()), [""] * len(texts)], schema=table.SENTENCE_SCHEMA
    )
    table.write_contexts(pa.table(shared | columns, schema=_SCHEMA), sentences.to_batches(), folder)


def read_uses(folder: Path) -> list[Use]:
    ids, texts, _ = pq.read_table(folder / table.SENTENCES)
    text_of = dict(zip(ids.to_pylist(), texts.to_pylist(), strict=True))
    rows = pq.read_table(folder / table.OCCURRENCES).to_pylist()
    return [
        Use(text=text_of[row["sentence_id"]], **{x: row[x] for x in Use._fields if x != "text"})
        for row in rows
    ]


def with_sources(uses: Iterable[Use], corpora: Sequence[Corpus]) -> list[Use]:
    """With their files' names, from each period's corpus."""
    files = [listing_of(corpus).files for corpus in corpora] or [[], []]
    return [x._replace(document=shown(named(x.document, files[x.period - 1]))) for x in uses]
