"""Score thesauri against the gold, compare them in pairs, and write the tables."""

import json
from collections.abc import Sequence
from pathlib import Path

from lexloom.cache import stage
from lexloom.files import artifacts
from lexloom.files.parquet import write_rows
from lexloom.files.tables import write_tsv
from lexloom.statistics.scores import write_scores
from lexloom.terminal.progress import notice
from lexloom.thesaurus.scores.metrics import GOLD
from lexloom.thesaurus.scores.scoring import BY_FREQUENCY, Scorer
from lexloom.thesaurus.scores.tables import as_latex, headline, paper_table
from lexloom.vectors.lists import read_lists
from lexloom.vocabulary.table import read_vocabulary


def main(
    out: Path,
    vocabulary: Path,
    gold: Path,
    thesauri: list[Path],
    *,
    names: list[str],
    methods: list[str],
    baseline: str = "avg",
    pairs: Sequence[Sequence[str]] = (),
    tables: dict[str, list[str]] | None = None,
) -> None:
    """`names` go with `thesauri`; those among `methods` get rows, the others are only compared."""
    frequency = {entry.word: entry.frequency for entry in read_vocabulary(vocabulary)}
    synonyms = json.loads((gold / GOLD).read_bytes())
    if not synonyms:
        notice("Scoring is skipped: no word has a gold synonym in the vocabulary (thesaurus.gold).")
    lists = (read_lists(folder, list(frequency)) for folder in thesauri)
    scorer = Scorer(synonyms, frequency, zip(names, lists, strict=True))
    scores, comparisons = scorer.scores(methods), scorer.compare(pairs)
    write_scores(out, headline(methods, scores, comparisons, baseline), scores, comparisons)
    write_rows(scorer.by_frequency(methods), BY_FREQUENCY, out / "by-frequency.parquet")
    for name, wanted in (tables or {}).items():
        table = paper_table(wanted, scores)
        write_tsv(out / "tables" / f"{name}.tsv", table)
        artifacts.write_text(out / "tables" / f"{name}.tex", as_latex(table))


if __name__ == "__main__":
    stage.run(main)
