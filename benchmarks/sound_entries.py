"""How many entries need no merge or split, in runs on the words of labels/uses.tsv.

Each use has one label, whichever run drew it. Uses without one are printed, with no sign of their
run or their group.
"""

import argparse
import csv
from collections import Counter, defaultdict
from pathlib import Path

from lexloom.files.hashes import text_id
from lexloom.senses.drafting.edits import marked
from lexloom.senses.drafting.tables import Row
from lexloom.senses.lookups.published import PublishedSenses

LABELS = Path(__file__).parent / "labels" / "uses.tsv"
MIXED = 4  # uses of another sense, from which a sense needs a split


def line(use: Row) -> tuple[str, str, str]:
    text = marked(use["text"], use["start"], use["end"])
    return use["word"], f"{text_id(text) % 16**6:06x}", text


def score(run: PublishedSenses, gold: dict[tuple[str, str], tuple[str, str]]) -> Counter[str]:
    counts = Counter[str]()
    for entry in run.entries():
        found = defaultdict(Counter)
        for use in run.uses(entry["word"]):
            found[use["sense"]][gold[line(use)[:2]]] += 1
        ranked = [found[sense["sense"]].most_common() for sense in entry["senses"]]
        meant = [labels[0][0] for labels in ranked]
        split = any(size >= MIXED for labels in ranked for _, size in labels[1:])
        merge = len(set(meant)) < len(meant)
        counts.update(entries=1, sound=int(not (split or merge)), split=split, merge=merge)
        kinds = (pos.replace("name", "noun") for pos, _ in meant)
        wrong = sum(x["pos"] != pos for x, pos in zip(entry["senses"], kinds, strict=True))
        counts.update(senses=len(meant), wrong_pos=wrong)
    return counts


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", nargs="+")
    parser.add_argument("--labels", type=Path, default=LABELS)
    options = parser.parse_args()
    runs = {folder: PublishedSenses(folder) for folder in options.results}
    rows = csv.DictReader(options.labels.read_text("utf-8").splitlines(), delimiter="\t")
    gold = {(x["word"], y): (x["pos"], x["sense"]) for x in rows for y in x["uses"].split()}
    lines = {line(use) for run in runs.values() for use in run.all_uses()}
    for row in (unlabelled := sorted(x for x in lines if x[:2] not in gold)):
        print(*row, sep="\t")
    for folder, run in {} if unlabelled else runs.items():
        print(folder, dict(score(run, gold)))
