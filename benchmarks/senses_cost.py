"""What a finished run of senses cost beside its encoding, and how fast its look-ups are."""

import argparse
import csv
import subprocess
import sys
from functools import partial
from pathlib import Path

from timing import describe_machine, race

OF_SENSES = ("sense_sample", "encode", "induce", "sense_lines", "entries", "score_senses")
SHARED = ("wordnet", "read", "sentences", "count", "vocabulary")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="of one run from nothing")
    parser.add_argument("words", nargs="+", help="to look up")
    options = parser.parse_args()
    print(describe_machine(), "\nstage\tseconds\tprocessor seconds\tmost MB")
    processor = {}
    for stage in (*SHARED, *OF_SENSES):
        files = (options.results / "benchmarks" / stage).rglob("*.tsv")
        jobs = [next(csv.DictReader(x.read_text().splitlines(), delimiter="\t")) for x in files]
        seconds, processor[stage] = (sum(float(job[x]) for job in jobs) for x in ("s", "cpu_time"))
        memory = max(float(job["max_rss"]) for job in jobs)
        print(f"{stage}\t{seconds:.0f}\t{processor[stage]:.0f}\t{memory:.0f}")
    for name, stages in (("its own stages", OF_SENSES), ("with the corpus's", SHARED + OF_SENSES)):
        ratio = sum(map(processor.get, stages)) / processor["encode"]
        print(f"{name}: {ratio:.2f} times the encoding")
    command = [sys.executable, "-m", "lexloom", "senses", "--results", options.results]
    look_ups = {x: partial(subprocess.check_output, [*command, x]) for x in options.words}
    for word, seconds in race(look_ups, 3).items():
        print(f"lexloom senses {word}: {seconds:.2f} s")


if __name__ == "__main__":
    main()
