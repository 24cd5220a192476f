"""Build one method's space from its poles' token vectors, and store it at its public path."""

from pathlib import Path
from typing import Any

from lexloom.encoder import record
from lexloom.files import artifacts
from lexloom.polar.axes import Oracle
from lexloom.polar.building import build_space
from lexloom.polar.space import AXES
from lexloom.polar.vectors import read_mixed
from lexloom.terminal.progress import notice
from lexloom.workflow import stage


def main(
    out: Path,
    oracle: Path,
    tokens: list[Path],
    model: Path,
    *,
    recipe: dict[str, Any],
    options: dict[str, Any],
) -> None:
    own = Oracle.load(oracle)
    space = build_space(own, read_mixed(oracle, tokens, recipe["layers"]), **options)
    if more := space.left_out[len(own.left_out) :]:
        (axis, reason), where = more[0], out / AXES
        notice(f"Left out {axis.name}: {reason}. {where} lists all {len(more):,}.")
    space.save(out)
    revisions = record.revisions([model])
    artifacts.write_meta(out, "polar-method", settings=recipe, model_revisions=revisions)


if __name__ == "__main__":
    stage.run(main, whole_folder=False)
