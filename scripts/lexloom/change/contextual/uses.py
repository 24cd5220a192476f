"""A sample of each word's uses in each period, as an occurrence table.

Beside the shared columns, it has each use's `period` (1 or 2), `text`, `date` and `document`.
`text` is what the model reads, and `form` is the word as the corpus spells it.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from lexloom.change.contextual.sampling import Places
from lexloom.change.periods import store
from lexloom.change.ranking.candidates import Candidate, bare
from lexloom.contexts import table
from lexloom.contexts.marking import Marked
from lexloom.corpus.documents import named, shown
from lexloom.corpus.listing import Corpus, listing_of
from lexloom.files.hashes import text_id
from lexloom.lexicon.parts_of_speech import UNKNOWN

_SCHEMA = pa.schema(
    {"id": pa.int64(), "pos": pa.string(), "sentence_id": pa.int64(), "word": pa.string()}
    | dict.fromkeys(["period", "start", "end"], pa.int64())
    | dict.fromkeys(["text", "form", "date", "document"], pa.string())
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

    @property
    def marked(self) -> Marked:
        return Marked(self.text, self.start, self.end)


def at_places(
    folder: Path, period: int, words: Sequence[Candidate], places: Places, side: int
) -> Iterator[Use]:
    """The uses at these places of a period, cut to `side` words on each side."""
    by_line = defaultdict(list)
    for number, place in places:
        by_line[number].append(place)
    spelling, numbers = {row.lemma: row.word for row in words}, sorted(by_line)
    for number, line in zip(numbers, store.read_period(folder, numbers), strict=True):
        for place in by_line[number]:
            marked = _crop(*locate(line, place), side)
            yield Use(spelling[line.lemmas[place]], period, *marked, line.date, line.document)


def locate(line: store.Line, place: int) -> tuple[str, int, int]:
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


def _crop(text: str, start: int, end: int, side: int) -> Marked:
    reach = 50 * side  # so that a book on one line is not searched whole for each use
    first = max(start - reach, 0)
    return Marked(text[first : end + reach], start - first, end - first).near(side)


def write_uses(uses: Sequence[Use], folder: Path, read_as: Iterable[Marked] = ()) -> None:
    pairs = sorted(
        zip(uses, read_as or (use.marked for use in uses), strict=True),
        key=lambda x: (x[0].word, x[0].period, text_id(x[0].text), x[0].start),
    )
    rows = [
        {"id": n, "pos": UNKNOWN, "sentence_id": text_id(read.text), "form": use.marked.word}
        | use._asdict()
        | read._asdict()
        for n, (use, read) in enumerate(pairs)
    ]
    texts = {row["sentence_id"]: row["text"] for row in rows}
    columns = [list(texts), list(texts.values()), [""] * len(texts)]
    sentences = pa.table(columns, schema=table.SENTENCE_SCHEMA)
    occurrences = pa.Table.from_pylist(rows, _SCHEMA)
    table.write_contexts(occurrences, sentences.sort_by("id").to_batches(), folder)


def read_uses(folder: Path, corpora: Sequence[Corpus] = ()) -> list[Use]:
    """With their files' names, from each period's corpus."""
    files = [listing_of(corpus).files for corpus in corpora] or [[], []]
    columns, uses = [*Use._fields, "form"], []
    for row in pq.read_table(folder / table.OCCURRENCES, columns=columns).to_pylist():
        form, use = row.pop("form"), Use(**row)
        document = shown(named(use.document, files[use.period - 1]))
        uses.append(Use(use.word, use.period, *use.marked.replaced(form), use.date, document))
    return uses
