"""A made-up language in which each sentence keeps to one topic, so that change is known."""

import gzip
import random
from itertools import product

TOPICS = [
    [f"{a}{b}{c}" for b, c in product("aeiou", "klmprt")]
    for a in ("b", "d", "g", "j", "v", "z", "sk", "pl")
]


def sentences(count, seed, roaming=None):
    """`roaming` gives more words and, for each, the topics in which it occurs."""
    lots = random.Random(seed)
    for _ in range(count):
        topic = lots.randrange(len(TOPICS))
        extra = [word for word, topics in (roaming or {}).items() if topic == lots.choice(topics)]
        words = TOPICS[topic] + extra
        weights = [1 / (n + 3) for n in range(len(TOPICS[topic]))] + [0.1] * len(extra)
        yield lots.choices(words, weights, k=10)


BEFORE = {"moved_nn": [0], "widened#2": [1], "Stable": [2], "firm": [3], "lost": [4]}
AFTER = {"moved_nn": [5], "widened#2": [1, 6], "Stable": [2], "firm": [3], "new": [7]}
GOLD = {"Stable": 0, "moved_nn": 1, "lost": 0.9, "firm": 0, "widened#2": 0.5}


def write_semeval(folder):
    for period, (count, roaming) in enumerate([(2500, BEFORE), (4000, AFTER)], 1):
        (lemma := folder / f"corpus{period}" / "lemma").mkdir(parents=True)
        text = "".join(" ".join(words) + "\n" for words in sentences(count, period, roaming))
        (lemma / "text.txt.gz").write_bytes(gzip.compress(text.encode()))
    (folder / "targets.txt").write_text("\n".join(BEFORE))
    (folder / "truth").mkdir()
    (folder / "truth/graded.txt").write_text("".join(f"{w}\t{x}\n" for w, x in GOLD.items()))
    (folder / "truth/binary.txt").write_text("".join(f"{w}\t{x > 0:d}\n" for w, x in GOLD.items()))
