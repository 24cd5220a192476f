"""For labelling: the definitions that the corpus gives, and those of a small chat model.

The run is one with `senses.dictionary: none`. Each row has a word's commonest sense, and the two
drafts in a seeded order; its last cell, to be cut off for labelling, says which is the model's.
"""

import argparse
import random

from lexloom.encoder import hub
from lexloom.files.tables import as_tsv
from lexloom.senses.drafting.definer import Definer
from lexloom.senses.lookups.published import PublishedSenses

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results")
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-360M-Instruct")
    options = parser.parse_args()
    define, lots = Definer(hub.fetch(options.model)), random.Random(0)
    for entry in PublishedSenses(options.results).entries():
        word, sense = entry["word"], entry["senses"][0]
        examples = [example["text"] for example in sense["examples"]]
        drafts = [sense["definition"], define(word, sense)]
        order = lots.sample(range(2), 2)
        row = [word, " | ".join(examples), *(drafts[n] for n in order), order.index(1)]
        print(as_tsv([row]), end="", flush=True)
