"""Write one method's ranking and decisions at their public paths."""

from pathlib import Path
from typing import Any

from lexloom.change.candidates import ranked, read_candidates
from lexloom.change.measures import FILE, read_measures, write_measures
from lexloom.encoder import record
from lexloom.files import artifacts
from lexloom.workflow import stage


def main(
    out: Path,
    measures: Path,
    candidates: Path,
    aligned: list[Path] | None = None,
    models: list[Path] | None = None,
    *,
    recipe: dict[str, Any],
) -> None:
    wanted = {word.word for word in ranked(read_candidates(candidates))}
    found = {word: x for word, x in read_measures(measures).items() if word in wanted}
    ranking = (f"{word}\t{x.score:.8g}\n" for word, x in found.items())
    decisions = (f"{word}\t{x.changed:d}\n" for word, x in found.items() if x.changed is not None)
    artifacts.write_text(out / "ranking.tsv", "".join(ranking))
    artifacts.write_text(out / "changed.tsv", "".join(decisions))
    with artifacts.writing(out / FILE) as partial:
        write_measures(found, partial.parent, partial.name)
    lengths = [artifacts.read_meta(folder)["vector_length"] for folder in aligned or []]
    artifacts.write_meta(
        out,
        "change-method",
        settings=recipe,
        vector_length=sum(lengths) / len(lengths) if lengths else None,
        model_revisions=record.revisions(models or []),
    )


if __name__ == "__main__":
    stage.run(main, whole_folder=False)
