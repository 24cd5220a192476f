"""Read one share of the corpus's files into sentences."""

from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path

from lexloom.corpus import documents, sources, store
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
    found = sources.find_files(corpus, None if shard else reader.skipped_files)
    files = list(enumerate(found))[shard::shards]

    def sentences() -> Iterator[Sentence]:
        with bar("Reading", len(files), "files") as progress:
            for number, file in files:
                numbered = lru_cache(1)(partial(documents.numbered, file=file, number=number))
                yield from (Sentence(x[0], numbered(x[1]), *x[2:]) for x in reader.read(file))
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
