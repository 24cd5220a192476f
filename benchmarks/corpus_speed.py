"""Time, memory and disk of `best` by stage, on copies of a WikiExtractor corpus.

Every copy has the words of each sentence rotated by another amount, so none is a duplicate.
"""

import argparse
import csv
import gzip
import json
import tempfile
from pathlib import Path

from timing import describe_machine, run_lexloom

from lexloom.corpus import sources
from lexloom.corpus.reader import CorpusReader

SENTENCES_A_PARAGRAPH = 4


def write_copies(corpus: str, folder: Path, copies: int) -> None:
    for number, file in enumerate(sources.find_files([corpus])):
        sentences = [sentence.text[:-1].split() for sentence in CorpusReader().read(file)]
        for copy in range(copies):
            lines = ['<doc id="1" title="Copy">\n']
            for place, words in enumerate(sentences, 1):
                turned = " ".join([*words[:1], *words[1 + copy :], *words[1 : 1 + copy]])
                lines.append(turned + (". " if place % SENTENCES_A_PARAGRAPH else ".\n"))
            (folder / str(copy)).mkdir(parents=True, exist_ok=True)
            (folder / str(copy) / f"{number}.gz").write_bytes(
                gzip.compress("".join(lines).encode(), 1)
            )


def print_stages(results: Path) -> None:
    """From Snakemake's record of each job."""
    print("stage", "jobs", "processor seconds", "most GB of a job", "GB on disk", sep="\t")
    for stage in sorted((results / "benchmarks").iterdir(), key=lambda x: x.stat().st_mtime):
        files = list(stage.rglob("*.tsv")) or [stage]
        jobs = [next(csv.DictReader(x.read_text().splitlines(), delimiter="\t")) for x in files]
        seconds, megabytes = ([float(x[name]) for x in jobs] for name in ("cpu_time", "max_rss"))
        size = sum(x.stat().st_size for x in (results / "cache" / stage.name).rglob("*"))
        gigabytes = (f"{x / 1e9:.2f}" for x in (max(megabytes) * 2**20, size))
        print(stage.stem, len(jobs), round(sum(seconds)), *gigabytes, sep="\t")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--copies", type=int, default=10)
    parser.add_argument("--folder", type=Path, help="to keep the results in")
    options, for_the_run = parser.parse_known_args()
    print(describe_machine())
    with tempfile.TemporaryDirectory() as name:
        folder = options.folder or Path(name)
        write_copies(options.corpus, folder / "copies", options.copies)
        cost = run_lexloom(["--corpus=copies", *for_the_run], folder)
        meta = json.loads(next(folder.glob("results/cache/vocabulary/*/meta.json")).read_bytes())
        print(f"{meta['tokens']:,} words, and {meta['words']:,} in the vocabulary")
        print(f"{cost.seconds:.0f} s; processor {cost.processor:.0f} s; {cost.peak / 1e9:.2f} GB")
        print_stages(folder / "results")


if __name__ == "__main__":
    main()
