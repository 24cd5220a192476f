"""Sample each word's uses in both periods."""

from pathlib import Path

from lexloom.change.candidates import ranked, read_candidates
from lexloom.change.uses import sample, write_uses
from lexloom.workflow import stage


def main(
    out: Path,
    periods: list[Path],
    candidates: Path,
    *,
    maximum: int,
    side: int,
    most_words: int | None = None,
    seed: int = 0,
) -> stage.Facts:
    words = ranked(read_candidates(candidates))
    if not words[0].target:
        words = sorted(words, key=lambda word: -word.evidence)[:most_words]
    uses = [
        use
        for period, folder in enumerate(periods, 1)
        for use in sample(folder, period, words, maximum, side, seed)
    ]
    write_uses(uses, out)
    return {"occurrences": len(uses)}


if __name__ == "__main__":
    stage.run(main)
