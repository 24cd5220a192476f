"""Read a benchmark's uses, and the senses that people gave them."""

import json
from itertools import groupby
from pathlib import Path

from lexloom.cache import stage
from lexloom.dictionary.linking import Linker
from lexloom.dictionary.opening import NONE, open_dictionary
from lexloom.files import artifacts
from lexloom.lexicon.languages import UNDETERMINED
from lexloom.lexicon.wordnet_source import stored
from lexloom.senses.sampling.sample import write_sample
from lexloom.senses.scoring import benchmarks, from_benchmark
from lexloom.terminal.progress import notice


def main(
    out: Path,
    wordnet: Path | None = None,
    *,
    data: str,
    language: str = "en",
    dictionary: str = NONE,
    fitted: str,
) -> stage.Facts:
    if language == UNDETERMINED:
        notice("These uses are not English, so the multilingual weights are used. Set 'language'.")
    uses = benchmarks.read_benchmark(given := Path(data).expanduser())
    opened = open_dictionary(dictionary, stored(wordnet) if wordnet else None)
    write_sample(list(from_benchmark.as_sample(uses, opened)), out, Linker(language, fitted))
    by_word = groupby(uses, lambda use: use.word)
    gold = {word: {x.id: x.gold for x in its_uses if x.gold} for word, its_uses in by_word}
    artifacts.write_text(out / from_benchmark.GOLD, json.dumps(gold))
    return {"benchmark": benchmarks.detect(given).kind}


if __name__ == "__main__":
    stage.run(main)
