"""Read one share of the corpus's files into sentences."""

from collections.abc import Iterator
from pathlib import Path

from lexloom.corpus import sources, store
from lexloom.corpus.reader import CorpusReader, Sentence
from lexloom.terminal.progress import bar, notice
from lexloom.workflow import stage


def main(
    out: Path,
    *,
    corpus: list[str],
    language: str = "en",
    file_format: str = "auto",
    column: str | None = None,
    shard: int = 0,
    shards: int = 1,
) -> stage.Facts:
    reader = CorpusReader(language, file_format, column)
    files = sources.find_files(corpus, None if shard else reader.skipped_files)[shard::shards]

    def sentences() -> Iterator[Sentence]:
        with bar("Reading", len(files), "files") as progress:
            for file in files:
                yield from reader.read(file)
                progress.update()

    store.write_runs(sentences(), out / store.FILE)
    notice(reader.account())
    return {
        "files": reader.formats,
        "sentences": reader.sentences,
        "skipped": reader.skipped_files | reader.skipped_parts,
    }


if __name__ == "__main__":
    stage.run(main)
