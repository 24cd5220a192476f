"""Copy one method's neighbours from the cache to their public place."""

import shutil
from pathlib import Path
from typing import Any

from lexloom.encoder import record
from lexloom.files import artifacts
from lexloom.vectors.lists import FILE
from lexloom.workflow import stage


def main(
    out: Path,
    neighbours: Path,
    models: list[Path] | None = None,
    *,
    recipe: dict[str, Any],
    has_vectors: bool,
) -> None:
    with artifacts.writing(out / FILE) as partial:
        shutil.copyfile(neighbours / FILE, partial)
    if not has_vectors:  # the name may have stood for another method before
        (out / "vectors.txt").unlink(missing_ok=True)
    revisions = record.revisions(models or [])
    artifacts.write_meta(out, "thesaurus-method", settings=recipe, model_revisions=revisions)


if __name__ == "__main__":
    stage.run(main, whole_folder=False)
