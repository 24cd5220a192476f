"""Score every method against the gold, and sum up and draw the sweeps."""

from pathlib import Path
from typing import Any

from lexloom.cache import stage
from lexloom.change.evaluation import scoring, sweeps
from lexloom.change.ranking.candidates import ranked, read_candidates
from lexloom.change.ranking.measures import Measure, read_measures
from lexloom.files import artifacts
from lexloom.files.tables import write_tsv
from lexloom.statistics.correlation import Figure
from lexloom.statistics.scores import write_scores


def main(
    out: Path,
    candidates: Path,
    gold: Path,
    rankings: list[Path],
    *,
    methods: list[str],
    swept: dict[str, list[list[Any]]],
) -> None:
    words, known = ranked(read_candidates(candidates)), artifacts.read_meta(gold)
    frequency = {word.word: word.second for word in words}
    figures, scores = {}, {}
    for method, file in zip(methods, rankings, strict=True):
        measures = read_measures(file)
        scores[method] = {word: found.score for word, found in measures.items()}
        figures[method] = scoring.figures(measures, known["graded"], known["binary"], frequency)
        length = artifacts.read_meta(file)["published"]["vector_length"]
        figures[method]["vector_length"] = Figure(length, None, None, len(measures))
    expected = {*(word.word for word in words if word.target), *known["graded"]}
    measured = set().union(*scores.values())
    if not measured.isdisjoint(known["binary"]):
        all_changed = dict.fromkeys(measured, Measure(0, changed=True))  # it ranks nothing
        figures[scoring.BASELINE] = scoring.figures(all_changed, {}, known["binary"], {})
        scores[scoring.BASELINE] = dict.fromkeys(measured, 0)
    write_scores(out, scoring.headline(figures, scores, expected), scoring.long(figures))
    write_tsv(out / "sweeps.tsv", sweeps.summary(swept, figures, scores, known["graded"]))
    for name, members in swept.items():
        for metric, svg in sweeps.draw(members, figures):
            artifacts.write_text(out / "figures" / f"{name}.{metric}.svg", svg)


if __name__ == "__main__":
    stage.run(main)
