"""Write report.html over all that has been published. `--out` is a stamp beside it."""

from pathlib import Path
from typing import Any

from lexloom.files import artifacts
from lexloom.report.page import render
from lexloom.workflow import publishing, stage


def main(out: Path, *, sentences: bool = True, origin: dict[str, Any]) -> None:
    for outdated in out.parent.glob(publishing.REPORT_STAMPS):
        outdated.unlink()
    artifacts.write_text(out.parent / "report.html", render(out.parent, sentences=sentences))
    out.touch()


if __name__ == "__main__":
    stage.run(main, cached=False)
