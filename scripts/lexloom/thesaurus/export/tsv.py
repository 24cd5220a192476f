"""The writer of neighbour lists."""

from collections.abc import Sequence

import pyarrow as pa

from lexloom.files.tables import as_tsv
from lexloom.thesaurus.decisions import Decisions
from lexloom.thesaurus.export.synonyms import Link
from lexloom.thesaurus.published import Published
from lexloom.thesaurus.relations import table

_HEADER = ["word", "rank", "neighbour", "score", "frequency", "variant"]


def plain(run: Published, links: Sequence[Link]) -> str:
    return as_tsv([_HEADER, *_rows(run, links)])


def with_relations(
    run: Published, method: str, links: Sequence[Link], decisions: Decisions, lowest: float
) -> str:
    """The new columns come last, as users' scripts may count columns."""
    listed = run.table(f"{method}/{table.FILE}", table.SCHEMA.names)
    listed = listed.take(pa.array([link.row for link in links], pa.int64()))
    typed = decisions.apply(table.Related(**row) for row in listed.to_pylist())
    rows = (
        [*row, found.relation, round(found.confidence, 4)]
        for row, found in zip(_rows(run, links), typed, strict=True)
        if round(found.confidence, 6) >= lowest
    )
    return as_tsv([[*_HEADER, "relation", "confidence"], *rows])


def _rows(run: Published, links: Sequence[Link]) -> list[list[object]]:
    frequency, variants = run.column("frequency"), run.column("variants")
    return [
        [word, rank, other, round(score, 4), frequency[other], dict(variants[word]).get(other, "")]
        for word, rank, other, score, _ in links
    ]
