"""Score each space against the ratings, and write the profiles, the survey and the tasks' table."""

from pathlib import Path
from typing import Any

from lexloom.files import artifacts
from lexloom.files.tables import as_tsv
from lexloom.polar import agreement, profiles, survey
from lexloom.polar.published import PARITY, PROFILES
from lexloom.polar.ratings import read_probes
from lexloom.polar.space import Space
from lexloom.polar.vectors import read_mixed
from lexloom.statistics.scores import SCORES, write_rows
from lexloom.terminal.progress import notice
from lexloom.workflow import stage


def main(
    out: Path,
    probes: Path,
    spaces: list[Path],
    tokens: list[Path],
    parities: list[Path] | None = None,
    *,
    settings: dict[str, Any],
    methods: list[str],
    tasks: list[str],
    scales: list[str],
) -> None:
    own, words = settings["polar"], read_probes(**artifacts.read_meta(probes)["settings"])
    count, sizes = len(own["sentences"]), {}
    scores: list[dict[str, Any]] = []
    shown: list[dict[str, Any]] = []
    for method, folder, encoded in zip(methods, spaces, tokens, strict=True):
        space, recipe = Space.load(folder), artifacts.read_meta(folder)["settings"]
        vectors, least = (
            read_mixed(probes, [encoded], recipe["layers"]),
            recipe["axes"]["reliability"],
        )
        sizes[method], values = len(space.axes), space.coordinates(vectors[:count])
        scores += agreement.agreement(method, space, vectors[count:], words[count:], own["scales"])
        shown += profiles.rows(method, space, values, least)
        if method == ("best" if "best" in methods else methods[-1]):
            tops = (space.strongest(row, survey.TOP, least) for row in values)
            items = list(zip(own["sentences"], tops, strict=True))
            if len(space.axes) < survey.SHOWN:
                notice(f"The survey is empty: it needs {survey.SHOWN} axes.")
            form, key = survey.questionnaire(items, space.axes, settings["seed"])
    write_rows(scores, SCORES, out / "scores.parquet")
    write_rows(shown, profiles.SCHEMA, out / PROFILES)
    tables = {
        "scores.tsv": agreement.headline(sizes, scales, scores),
        PARITY: _parity(tasks, parities or []),
    }
    for name, table in (tables | {survey.QUESTIONS: form, survey.KEY: key}).items():
        artifacts.write_text(out / name, as_tsv(table))
    artifacts.write_meta(out, "polar", settings=settings, methods=methods)


def _parity(tasks: list[str], folders: list[Path]) -> list[list[Any]]:
    rows = [
        {"task": task, **row}
        for task, folder in zip(tasks, folders, strict=True)
        for row in artifacts.read_meta(folder)["scores"]
    ]
    cells = ([round(x, 2) if isinstance(x, float) else x for x in row.values()] for row in rows)
    return [list(rows[0]), *cells] if rows else []


if __name__ == "__main__":
    stage.run(main, whole_folder=False)
