"""Write report.html, over all that has been published in the results folder."""

from pathlib import Path

from lexloom.files import artifacts
from lexloom.report.page import render
from lexloom.workflow import stage


def main(out: Path, *, sentences: bool = True) -> None:
    artifacts.write_text(out / "report.html", render(out, sentences=sentences))


if __name__ == "__main__":
    stage.run(main, whole_folder=False)
