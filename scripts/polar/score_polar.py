"""Score each space against the ratings, and write the profiles, the survey and the tasks' table."""

from pathlib import Path
from typing import Any

from lexloom.cache import stage
from lexloom.files import artifacts
from lexloom.files.parquet import write_rows
from lexloom.files.tables import write_tsv
from lexloom.polar.lookups.published import PARITY, PROFILES, SENSES
from lexloom.polar.scoring import agreement, profiles, survey
from lexloom.polar.scoring.ratings import bare_words, read_probes
from lexloom.polar.spaces.space import Space
from lexloom.polar.spaces.vectors import read_mixed, stress_context
from lexloom.statistics.scores import write_scores
from lexloom.terminal.progress import notice


def main(
    out: Path,
    probes: Path,
    spaces: list[Path],
    tokens: list[Path],
    parities: list[Path] | None = None,
    *,
    sentences: list[str],
    scales: list[str],
    file: str | None,
    axes: dict[str, str],
    methods: list[list[Any]],  # each one's name, layers, least reliability and share of context
    tasks: list[str],
    seed: int = 0,
) -> None:
    words, count, sizes = read_probes(sentences, scales, file), len(sentences), {}
    names = [name for name, *_ in methods]
    scores: list[dict[str, Any]] = []
    shown: list[dict[str, Any]] = []
    gains: list[list[Any]] = []
    rated, rows = words[count:], {x: n for n, x in enumerate(bare_words(words), len(words))}
    alone = [rows[x.marked.word] if x.names_sense else n for n, x in enumerate(words)]
    for (method, layers, least, share), folder, shard in zip(methods, spaces, tokens, strict=True):
        space, encoded = Space.load(folder), read_mixed(probes, [shard], layers)
        vectors = stress_context(encoded[: len(words)], encoded[alone], share)
        meant, without = (space.coordinates(x[count:]) for x in (vectors, encoded[alone]))
        sizes[method], blends = len(space.axes), agreement.find_scales(method, space, rated, axes)
        scores += agreement.agreement(method, meant, rated, blends)
        gains += agreement.sense_gains(method, meant, without, rated, blends)
        shown += profiles.rows(method, space, vectors[:count], least)
        if method == ("best" if "best" in names else names[-1]):
            tops = (space.shown(row[None], survey.TOP, least) for row in vectors[:count])
            if len(space.axes) < survey.SHOWN:
                notice(f"The survey is empty: it needs {survey.SHOWN} axes.")
            items = list(zip(sentences, tops, strict=True))
            form, key = survey.questionnaire(items, space.axes, seed)
            write_tsv(out / survey.QUESTIONS, form)
            write_tsv(out / survey.KEY, key)
    write_scores(out, agreement.headline(sizes, scales, scores), scores)
    write_rows(shown, profiles.SCHEMA, out / PROFILES)
    heads: list[list[Any]] = []
    for task, folder in zip(tasks, parities or [], strict=True):
        header, *lines = artifacts.read_meta(folder)["scores"]
        heads = (heads or [["task", *header]]) + [[task, *x] for x in lines]
    write_tsv(out / PARITY, heads)
    if gains:
        write_tsv(out / SENSES, [agreement.SENSE_COLUMNS, *gains])


if __name__ == "__main__":
    stage.run(main)
