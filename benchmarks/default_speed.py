"""The default run, with all its methods, against another checkout's."""

import argparse
import tempfile
from pathlib import Path

from timing import HERE, describe_machine, run_lexloom


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, required=True, metavar="CHECKOUT")
    parser.add_argument("--folder", type=Path, help="to keep the results in")
    options, seconds = parser.parse_args(), []
    print(describe_machine())
    with tempfile.TemporaryDirectory() as name:
        for number, checkout in enumerate((options.against, HERE)):
            (folder := (options.folder or Path(name)) / str(number)).mkdir(parents=True)
            cost = run_lexloom([], folder, checkout)
            seconds.append(cost.seconds)
            print(f"{checkout}: {cost.seconds:.0f} s; processor {cost.processor:.0f} s")
            print(f"{cost.peak / 1e9:.1f} GB in all processes together")
            print((folder / "results/thesaurus/scores.tsv").read_text(), flush=True)
    print(f"{seconds[0] / seconds[1]:.2f} times as fast")


if __name__ == "__main__":
    main()
