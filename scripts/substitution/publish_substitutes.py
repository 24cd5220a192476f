"""Write one method's ranking at its public path."""

from pathlib import Path
from typing import Any

from lexloom.encoder import record
from lexloom.files import artifacts
from lexloom.substitution.instances import read_instances
from lexloom.substitution.rankings import FILE, read_ranking, write_ranking
from lexloom.workflow import stage


def main(
    out: Path,
    scores: list[Path],
    instances: Path,
    models: list[Path] | None = None,
    *,
    recipe: dict[str, Any],
) -> None:
    ranking = read_ranking(scores)
    with artifacts.writing(out / FILE) as partial:
        write_ranking({x.id: ranking[x.id] for x in read_instances(instances)}, partial)
    revisions = record.revisions(models or [])
    artifacts.write_meta(out, "substitution-method", settings=recipe, model_revisions=revisions)


if __name__ == "__main__":
    stage.run(main, whole_folder=False)
