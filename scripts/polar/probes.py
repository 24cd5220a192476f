"""Write the sentences to profile and the rated words for the encoder."""

from pathlib import Path

from lexloom.contexts.table import write_spans
from lexloom.polar.ratings import read_probes
from lexloom.workflow import stage


def main(out: Path, *, sentences: list[str], scales: list[str], file: str | None = None) -> None:
    spans = [probe.marked for probe in read_probes(sentences, scales, file)]
    write_spans(list(map(str, spans)), ["unknown"] * len(spans), spans, out)


if __name__ == "__main__":
    stage.run(main)
