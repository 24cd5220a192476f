"""Train skip-gram vectors on one period, or on several shuffled together."""

import tempfile
from itertools import islice
from pathlib import Path
from typing import Any

from lexloom.cache import stage
from lexloom.change.methods import wi
from lexloom.change.periods.store import LEMMAS, mixed, read_counts, write_lemmas
from lexloom.change.ranking.candidates import read_candidates
from lexloom.change.static import sgns
from lexloom.files import artifacts
from lexloom.vectors.files import token
from lexloom.vectors.table import unit
from lexloom.vectors.training import Model


def main(
    out: Path,
    periods: list[Path],
    targets: Path | None = None,
    start: Path | None = None,
    inject: Path | None = None,  # the words to mark by period
    *,
    options: dict[str, Any],
    share: float = 1,
    normalise_start: bool = False,
) -> None:
    keep = set(map(token, artifacts.read_meta(targets)["words"])) if targets else set()
    earlier = Model.load(start) if start else None
    if earlier and normalise_start:
        earlier = earlier._replace(vectors=unit(earlier.vectors))
    injected = {word.lemma for word in read_candidates(inject)} if inject else set()
    with tempfile.TemporaryDirectory(dir=out) as scratch:
        text = Path(scratch)
        if inject:
            write_lemmas(wi.mark(mixed(periods), keep, injected, options["seed"]), text)
        elif len(periods) > 1 or share < 1:
            size = sum(artifacts.read_meta(folder)["sentences"] for folder in periods)
            write_lemmas(islice((x for _, x in mixed(periods)), round(size * share)), text)
        else:
            text = periods[0]
        keep |= {lemma + mark for lemma in injected for mark in wi.MARKS}
        sgns.train(text / LEMMAS, read_counts(text), keep, earlier, **options).save(out)


if __name__ == "__main__":
    stage.run(main)
