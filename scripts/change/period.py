"""Make a period of a corpus: all of it, a range of its dates, or its earlier or later half."""

from collections import Counter
from functools import lru_cache
from pathlib import Path

from lexloom.cache import stage
from lexloom.change.periods import running_text
from lexloom.change.periods.dates import NO_DATES, date_of, halves, is_within, parse_range, roots_of
from lexloom.change.periods.store import write_period
from lexloom.corpus.documents import named
from lexloom.corpus.listing import Corpus, listing_of
from lexloom.corpus.store import values
from lexloom.files.errors import LexloomError
from lexloom.lexicon.user_files import read_word_list
from lexloom.terminal.progress import notice


def _dates_within(dates: str, seen: Counter[str | None]) -> set[str]:
    """`seen` counts the corpus's sentences of each date."""
    if not (known := sorted(filter(None, seen))):
        raise LexloomError(NO_DATES)
    span, bounds = f"runs from {known[0]} to {known[-1]}", parse_range(dates)
    if not (kept := {date for date in known if is_within(date, bounds)}):
        raise LexloomError(f"No sentence is dated {dates}; the corpus {span}.")
    notice(
        f"{sum(seen[date] for date in kept):,} of {seen.total():,} sentences are dated {dates}. "
        f"The corpus {span}; {seen[None]:,} of {seen.total():,} sentences have no date."
    )
    return kept


def main(
    out: Path,
    sentences: list[Path],
    counts: list[Path],
    *,
    corpus: Corpus,
    dates: str | None = None,
    half: int | None = None,
    by: str = "year",
    word_list: str | None = None,
) -> stage.Facts:
    listed = set(read_word_list(Path(word_list))) if word_list else set()
    listing, label = listing_of(corpus), None
    files, roots = listing.files, roots_of(listing.patterns)
    dated = lru_cache(65_536)(lambda document: date_of(named(document, files), roots))
    shards = zip(sentences, counts, strict=True)
    lines = (line for shard in shards for line in running_text.read(*shard, listed, dated))
    if dates or half:
        seen = Counter(map(dated, values(sentences, "document")))
        if half:
            slices = halves(seen.elements(), by)[half - 1]
            label = "–".join(dict.fromkeys([slices[0], slices[-1]]))
            dates = f"{slices[0].removesuffix('s')}..{slices[-1].replace('0s', '9')}"
        kept = _dates_within(str(dates), seen)
        lines = (line for line in lines if line.date in kept)
    if not (facts := write_period(lines, out))["sentences"]:
        raise LexloomError(f"The corpus holds no words{f' dated {dates}' if dates else ''}.")
    return {**facts, "label": label}


if __name__ == "__main__":
    stage.run(main)
