"""Write what look-ups show of each word: counts, flags, and each period's neighbours and uses."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from lexloom.cache import stage
from lexloom.change.contextual.uses import read_uses
from lexloom.change.periods.store import count_forms, read_counts, read_labels
from lexloom.change.ranking import flags, neighbours
from lexloom.change.ranking.candidates import ranked, read_candidates
from lexloom.change.ranking.measures import read_measures
from lexloom.change.static.spaces import read_spaces
from lexloom.change.tables import WORDS_SCHEMA
from lexloom.corpus.listing import Corpus
from lexloom.files import artifacts
from lexloom.published.branch import WORDS


def main(
    out: Path,
    periods: list[Path],
    candidates: Path,
    uses: Path,
    gold: Path,
    rankings: list[Path],
    spaces: Path | None = None,
    *,
    labels: list[str | None],
    corpora: Sequence[Corpus] = (),
    language: str = "en",
    examples: int = 3,
) -> stage.Facts:
    words, counts = ranked(read_candidates(candidates)), list(map(read_counts, periods))
    shown = {word for folder in rankings for word in read_measures(folder)}
    words = [word for word in words if word.target or word.word in shown]
    known, by_word = artifacts.read_meta(gold), defaultdict(list)
    for use in (found := read_uses(uses, corpora)):
        by_word[use.word].append(use)
    lemmas = [word.lemma for word in words]
    pairs = zip(read_spaces(spaces), counts, strict=True) if spaces else ()
    nearest = [neighbours.nearest_words(*pair, lemmas) for pair in pairs]
    forms = [] if spaces else list(map(count_forms, periods))
    names, rows = flags.names(found, language), []
    for word in words:
        sides = []
        for n, frequency in enumerate((word.first, word.second)):
            sample = [use for use in by_word[word.word] if use.period == n + 1]
            if spaces:
                near = nearest[n].get(word.lemma, [])
            else:
                near = neighbours.typical_words(sample, forms[n])
            first = [use._asdict() for use in sample[:examples]]
            sides.append({"frequency": frequency, "neighbours": near, "examples": first})
        flag = "name" if word.word in names else None
        if original := flags.misreading_of(word, counts):
            flag = f"OCR for {original}"
        graded, binary = (known[kind].get(word.word) for kind in ("graded", "binary"))
        rows.append(
            {"word": word.word, "flag": flag, "graded": graded, "binary": binary, "periods": sides}
        )
    pq.write_table(pa.Table.from_pylist(rows, WORDS_SCHEMA), out / WORDS, 256)
    facts = list(map(artifacts.read_meta, periods))
    meta = {
        "periods": [
            {"label": label, "tokens": period["tokens"]}
            for label, period in zip(read_labels(labels, periods), facts, strict=True)
        ],
        "neighbours": "nearest words" if spaces else "typical context words",
        "missing": {word.word: [word.first, word.second] for word in words if word.missing},
        "planted": {x["target"]: x["donor"] for x in facts[1].get("plants", []) if x["rate"]},
    }
    return {"published": meta}


if __name__ == "__main__":
    stage.run(main)
