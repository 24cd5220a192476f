"""Read one share of the corpus's files into sentences. Those read before are only copied."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import Any

from lexloom.cache import stage
from lexloom.corpus import documents, misreadings, sources, store
from lexloom.corpus.accounts import Account, copy_known, write_accounts
from lexloom.corpus.listing import Corpus, listing_of
from lexloom.corpus.reader import CorpusReader
from lexloom.files.memo import FileMemo
from lexloom.files.packages import with_versions
from lexloom.terminal.progress import bar, notice

_LIBRARIES = (
    "chardet", "lxml", "mammoth", "markdown-it-py", "mwparserfromhell", "pypdfium2", "pysubs2",
    "sentencex", "simplemma", "urllib3", "warcio", "webvtt-py",
)  # fmt: skip


def main(
    out: Path,
    *,
    corpus: Corpus,
    language: str = "en",
    file_format: str = "auto",
    column: str | None = None,
    encoding: str | None = None,
    shard: int = 0,
    shards: int = 1,
    reusable: Sequence[Path] = (),
    memo: FileMemo,
) -> stage.Facts:
    make_reader = partial(CorpusReader, language, file_format, column, encoding)
    total, accounts, fresh = make_reader(), dict[int, Account](), list[int]()
    listing = listing_of(corpus, memo.digest)
    files, digests = list(map(Path, listing.files)), listing.digests
    total.skipped_files |= {} if shard else listing.skipped
    numbers = range(shard, len(files), shards)
    libraries = with_versions(*_LIBRARIES)
    contents = {n: f"{digests[n]} {sources.endings([files[n]])} {libraries}" for n in numbers}

    def unknown() -> Iterator[tuple[Any, ...]]:
        fresh.extend(number for number in numbers if number not in accounts)
        with bar("Reading", len(fresh), "files") as progress:
            for number in fresh:
                reader, file = make_reader(), files[number]
                numbered = lru_cache(1)(partial(documents.numbered, file=file, number=number))
                found = listing.read(number, reader, memo.digest)
                for text, document, position, tokenised, tags, heads in found:
                    yield text, numbered(document), position, tokenised, tags, heads, number
                accounts[number] = Account.of(reader, file, contents[number])
                progress.update()

    tables = chain(copy_known(reusable, contents, accounts), store.sorted_runs(unknown()))
    store.write_read(tables, out / store.FILE)
    write_accounts(accounts, out)
    for number in numbers:
        accounts[number].add_to(total, files[number])
    reused = len(numbers) - len(fresh)
    notice(total.account() + f"\nFiles unchanged, so not read again: {reused:,}." * bool(reused))
    sample = store.sample(out / store.FILE, misreadings.SAMPLE)
    named = [(text, documents.named(document, files)) for text, document in sample]
    for warning in misreadings.warnings(named, language):
        notice(warning)
    return {
        "files": total.formats,
        "sentences": total.sentences,
        "skipped": total.skipped_files | total.skipped_parts,
        "reused": reused,
    }


if __name__ == "__main__":
    stage.run(main)
