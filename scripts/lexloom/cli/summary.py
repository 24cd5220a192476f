"""What is printed at the end of a run."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from lexloom.cli.change import announce_change
from lexloom.cli.polar import announce_polar
from lexloom.cli.substitute import announce_substitution
from lexloom.terminal.layout import aligned

_SAMPLE_WORDS = 6
_SHOWN = 6


def score_table(rows: Sequence[dict[str, str]], baseline: str | None = None) -> str:
    """The rows of a `scores.tsv`, for a terminal."""
    plain = ["method", "R-prec", "MAP", "P@1", "P@2", "P@5"]
    compared = any(row["untuned_MAP_gain"] for row in rows)
    table = [[*plain, "untuned MAP (95%)", *([f"vs {baseline}", "p"] if compared else [])]]
    for row in rows:
        interval = "{untuned_MAP} ({untuned_MAP_from} to {untuned_MAP_to})".format(**row)
        gain = row["untuned_MAP_gain"] and f"{float(row['untuned_MAP_gain']):+.2f}"
        table.append(
            [
                *(row[column] for column in plain),
                interval if row["untuned_MAP_from"] else row["untuned_MAP"],
                *([gain, row["untuned_MAP_p"]] if compared else []),
            ]
        )
    return aligned(table)


@cache  # Snakemake calls this only if it ran a job; `lexloom run` calls it in any case
def announce(output: str, *branches: str) -> None:
    results = Path(output).expanduser()
    announcers = {
        "thesaurus": _announce_thesaurus,
        "change": announce_change,
        "substitution": announce_substitution,
        "polar": announce_polar,
    }
    for branch in branches:
        if (results / "report.html").exists() and (results / branch / "scores.tsv").exists():
            announcers[branch](output)


def _announce_thesaurus(output: str) -> None:
    from lexloom.thesaurus.lookup import Thesaurus
    from lexloom.thesaurus.published import LEFT_OUT, Published

    run, thesaurus = Published(output), Thesaurus(output)
    scores = run.tsv("scores.tsv")
    if queries := int(scores[0]["queries"]):
        print(f"\nScores in per cent, for {queries:,} of {len(thesaurus.words):,} words:\n")
        print(score_table(scores, run.meta["settings"]["thesaurus"]["baseline"]))
    else:
        print("\nScoring was skipped: no word has a gold synonym (see thesaurus.gold).")
    print(f"\nSome neighbours by '{thesaurus.method}':\n")
    frequency = run.column("frequency")
    common = sorted(frequency, key=lambda word: -frequency[word])[: _SAMPLE_WORDS * 40]
    for word in common[:: max(len(common) // _SAMPLE_WORDS, 1)][:_SAMPLE_WORDS]:
        print(f"  {word}: {', '.join(other.word for other in thesaurus.neighbours(word, _SHOWN))}")
    if left_out := run.tsv(LEFT_OUT):
        words = ", ".join(row["word"] for row in left_out[:10])
        print(f"\nFrequent words left out ({len(left_out):,}, in {run.folder / LEFT_OUT}): {words}")
    if run.meta["too_rare"]:
        print(f"\nListed words too rare for contexts: {', '.join(run.meta['too_rare'])}")
    print(f"\nReport:   {run.folder.parent / 'report.html'}")
    print(f"Thesauri: {run.folder}/<method>/")
    print(f"Scores:   {run.folder / 'scores.tsv'}", flush=True)
