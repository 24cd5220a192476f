"""Find each word's senses in all periods together, and decide whether one has come or gone."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from lexloom.cache import stage
from lexloom.change import tables
from lexloom.change.contextual import evidence, sense_shift
from lexloom.change.contextual.glosses import Glosses
from lexloom.change.contextual.sense_story import Storyteller
from lexloom.change.contextual.uses import read_uses
from lexloom.change.contextual.verdict import decide
from lexloom.change.periods.dates import slice_of
from lexloom.change.periods.store import count_forms, read_labels
from lexloom.change.ranking import flags
from lexloom.change.ranking.chance import CHANGED_ABOVE, chance_of
from lexloom.change.ranking.measures import below, read_measures, write_measures
from lexloom.contexts import table
from lexloom.corpus.listing import Corpus
from lexloom.dictionary.linking import Linker
from lexloom.encoder.store import TokenReader
from lexloom.files.parquet import write_rows
from lexloom.sense_space.weights import LAYER, for_senses
from lexloom.vectors.table import unit


def main(
    out: Path,
    periods: list[Path],
    uses: Path,
    tokens: list[Path],
    glosses: Path | None = None,
    gloss_tokens: list[Path] | None = None,
    screen: Path | None = None,
    rank: Path | None = None,
    *,
    language: str = "en",
    fitted: str,
    labels: Sequence[str | None] = (None, None),
    corpora: Sequence[Corpus] = (),
    by: str | None = None,
    likeness: float = 0.7,
    screen_meaning: dict[str, str] | None = None,
) -> stage.Facts:
    found, (words, bounds) = read_uses(uses, corpora), table.read_words(uses)
    names, numbers = read_labels(labels, periods), np.array([x.period - 1 for x in found], np.int64)
    if by and found:
        dates = [slice_of(x.date, by) or "" for x in found]
        slices, numbers = np.unique(dates, return_inverse=True)
        names = slices.tolist()
    dictionary = glosses and Glosses(glosses, gloss_tokens or [], Linker(language, fitted))
    spans = dict(zip(words, (slice(*x) for x in pairwise(bounds)), strict=False))
    spans = {word: rows for word, rows in spans.items() if len(set(numbers[rows])) > 1}
    capitals, shifts = flags.capitals(found, language), {}
    teller = Storyteller(names, list(map(count_forms, periods)), bool(dictionary))
    measures, all_senses, all_shares = {}, [], []
    with TokenReader(tokens, [LAYER]) as reader:
        for word, rows in spans.items():
            vectors = unit(reader.read(rows.start, rows.stop))
            links = dictionary.links(word, vectors) if dictionary else None
            forms, listed = [x.marked.word for x in found[rows]], links and links.chances
            sample = sense_shift.Sample(vectors, forms, numbers[rows], capitals[rows], listed)
            shifts[word] = sense_shift.measure(sample, likeness)
        weighed = evidence.as_weighed([x.evidence for x in shifts.values()])
        chances = chance_of(weighed, for_senses(language)).tolist()
        for (word, rows), shift, chance in zip(
            spans.items(), shifts.values(), chances, strict=True
        ):
            vectors = unit(reader.read(rows.start, rows.stop))
            links = dictionary.links(word, vectors) if dictionary else None
            if chance > CHANGED_ABOVE:
                shift = sense_shift.with_rare_sense(shift, vectors)
            senses = teller.senses(found[rows], vectors, numbers[rows], shift, links)
            measures[word] = decide(shift, senses, chance)
            all_senses += senses
            all_shares += teller.shares(word, shift.senses, numbers[rows])
    if rank:
        scores = read_measures(rank)
        measures = {x: measures[x]._replace(score=scores[x].score) for x in scores if x in measures}
    facts = {} if measures else {"published": {"meaning": screen_meaning}}
    if screen:
        measures = below(measures, read_measures(screen))
    write_measures(measures, out)
    write_rows(all_shares, tables.SHARES_SCHEMA, out / tables.SHARES)
    write_rows(all_senses, tables.SENSES_SCHEMA, out / tables.SENSES)
    return facts


if __name__ == "__main__":
    stage.run(main)
