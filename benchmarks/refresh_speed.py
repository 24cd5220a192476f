"""A first run, then a refresh with 5% more text, then one more listed word.

A corpus of few files is first cut into many. Every 21st file is the new text.
"""

import argparse
import tempfile
from pathlib import Path

from timing import describe_machine, run_lexloom

from lexloom.corpus import sources
from lexloom.corpus.reader import CorpusReader

EVERY, PARTS = 21, 105
LISTED = ("socrates", "athens")


def files_of(corpus: list[str], folder: Path) -> list[Path]:
    if len(files := sources.find_files(corpus)) >= EVERY:
        return [file.resolve() for file in files]
    lines = [f"{x.text}\n" for file in files for x in CorpusReader().read(file)]
    size = -(-len(lines) // PARTS)
    for part in range(PARTS):
        (folder / f"{part}.txt").write_text("".join(lines[part * size :][:size]), encoding="utf-8")
    return [folder / f"{part}.txt" for part in range(PARTS)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="*", help="by default, the sample corpus")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--folder", type=Path, help="to keep the results in")
    options = parser.parse_args()
    print(describe_machine())
    with tempfile.TemporaryDirectory() as name:
        (texts := (folder := (options.folder or Path(name)).resolve()) / "texts").mkdir(
            parents=True
        )
        files, settings = files_of(options.corpus, folder), [f"--set={x}" for x in options.set]
        settings += ["--corpus=texts", "--set=vocabulary={source: wordnet, words: words.txt}"]

        def run(title: str, added: list[Path], listed: int, first: float = 0) -> float:
            for file in added:
                (texts / f"{files.index(file):03}{file.suffix}").symlink_to(file)
            (folder / "words.txt").write_text("\n".join(LISTED[:listed]))
            cost = run_lexloom(settings, folder)
            share = f", {cost.processor / first:.1%} of the first run's" if first else ""
            print(f"{title}: {cost.seconds:.0f} s; processor {cost.processor:.0f} s{share}")
            print((folder / "results/thesaurus/scores.tsv").read_text(), flush=True)
            return cost.processor

        new = files[EVERY // 2 :: EVERY]
        old = [file for file in files if file not in new]
        first = run("first run", old, 1)
        more = sum(x.stat().st_size for x in new) / sum(x.stat().st_size for x in old)
        run(f"{more:.1%} more text", new, 1, first)
        run("one more listed word", [], 2, first)


if __name__ == "__main__":
    main()
