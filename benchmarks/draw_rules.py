"""Print 200 of a run's search rules for blind labelling, each with titles that it brings in."""

import argparse
import json
import random
from pathlib import Path

from lexloom.files.tables import as_tsv
from lexloom.files.text import read_lines
from lexloom.search.index import Index
from lexloom.search.inputs import judgements
from lexloom.search.published import PublishedSearch

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a collection in BEIR's layout")
    parser.add_argument("results", type=Path, help="a finished run of search on its documents")
    parser.add_argument("--seed", type=int, default=3, help="the draws of 0 to 2 were tuned on")
    options = parser.parse_args()
    titles = [json.loads(x)["title"] for x in read_lines(judgements.find(options.data, "corpus"))]
    index = Index.of((title, title) for title in titles)
    rules = random.Random(options.seed).sample(PublishedSearch(options.results).rules, 200)
    found = index.search(index.bags([rule.expansion for rule in rules]), 3)
    rows = ([*x[:2], *(titles[n] for n in y)] for x, (y, _) in zip(rules, found, strict=True))
    print(as_tsv(rows), end="")
