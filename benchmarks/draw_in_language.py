"""Print what docs/languages.md has labelled, from a run: headwords, pairs or words."""

import argparse
import random

from lexloom.pairs.relations import CONFIDENT
from lexloom.thesaurus.export import choice
from lexloom.thesaurus.published import Published

HEADWORDS, ENTRIES = 200, 20
SEED = 1  # the draw of 0 was tuned on

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["headwords", "pairs", "words"])
    parser.add_argument("results")
    options = parser.parse_args()
    run = Published(options.results, "best")
    forms = run.column("forms")
    drawn = random.Random(SEED).sample(sorted(forms), HEADWORDS)
    if options.kind == "headwords":
        print(*(f"{word}\t{' '.join(forms[word][:5])}" for word in drawn), sep="\n")
    elif options.kind == "pairs":
        rules = choice.choose(run, choice.Limits(confidence=CONFIDENT))
        print(*sorted({"\t".join(sorted(pair)) for pair in rules}), sep="\n")
    else:
        print(*drawn[:ENTRIES], sep="\n")
