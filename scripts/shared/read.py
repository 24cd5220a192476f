"""Read one share of the corpus's files into sentences."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from lexloom import stage
from lexloom.corpus import reader, sources, store
from lexloom.progress import bar, notice


def main(
    out: Path,
    *,
    corpus: list[str],
    language: str = "en",
    file_format: str = "auto",
    shard: int = 0,
    shards: int = 1,
) -> stage.Facts:
    files = sources.find_files(corpus)[shard::shards]
    formats: Counter[str] = Counter()

    def sentences() -> Iterator[reader.Sentence]:
        with bar("Reading", len(files), "files") as progress:
            for file in files:
                found = reader.detect_format(file, file_format)
                formats[found] += 1
                if found == "binary":
                    notice(f"Skipped {file}: it is not text.")
                else:
                    yield from reader.read_sentences(file, found, language)
                progress.update()

    store.write_runs(sentences(), out / store.FILE)
    return {"files": formats, "sentences": store.count_sentences([out])}


if __name__ == "__main__":
    stage.run(main)
