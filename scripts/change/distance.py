"""Post-process the aligned vectors, and measure the cosine distance between each word's two.

With the same for shuffled periods, it decides which words have changed.
"""

from pathlib import Path
from typing import Any

from lexloom.cache import stage
from lexloom.change.ranking.candidates import Candidate, ranked, read_candidates
from lexloom.change.ranking.measures import write_measures
from lexloom.change.static.control import judge
from lexloom.change.static.postprocessing import postprocess
from lexloom.change.static.spaces import read_spaces
from lexloom.vectors.table import unit


def main(
    out: Path,
    spaces: Path,
    candidates: Path,
    shuffled_spaces: Path | None = None,
    shuffled_candidates: Path | None = None,
    *,
    postprocessing: dict[str, Any] | None = None,
    only_ranked: bool = False,
    threshold: float = 2,
    rank_by_excess: bool = False,
) -> None:
    def distances(aligned: Path, listed: Path) -> dict[Candidate, float]:
        both, words = read_spaces(aligned), read_candidates(listed)
        both = postprocess(both, **postprocessing) if postprocessing else both
        first, second = (dict(zip(x.words, unit(x.matrix), strict=True)) for x in both)
        return {
            word: max(1 - float(first[word.lemma] @ second[word.lemma]), 0)
            for word in (ranked(words) if only_ranked else words)
            if not word.missing and word.lemma in first and word.lemma in second
        }

    real, chance = distances(spaces, candidates), {}
    if shuffled_spaces and shuffled_candidates:
        chance = distances(shuffled_spaces, shuffled_candidates)
    write_measures(judge(real, chance, threshold=threshold, rank_by_excess=rank_by_excess), out)


if __name__ == "__main__":
    stage.run(main)
