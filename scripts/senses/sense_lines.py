"""Make a table of the further lines that entries need: of collocations, phrases and edits."""

import json
from pathlib import Path

from lexloom.cache import stage
from lexloom.dictionary.linking import Linker
from lexloom.senses.drafting import entries
from lexloom.senses.drafting.edits import Edit, by_word
from lexloom.senses.sampling.sample import LINES, read_clusters, read_sample, write_marked
from lexloom.senses.sampling.spelling import Spellings


def main(
    out: Path,
    sample: Path,
    clusters: Path,
    *,
    edits: list[list[str]],
    language: str = "en",
    fitted: str,
) -> None:
    words, induced = [x for x in read_sample(sample) if x.described], read_clusters(clusters)
    spellings = Spellings({word.word: word.forms for word in words}, language)
    made, linker = by_word((Edit(*x) for x in edits), spellings), Linker(language, fitted)
    lines = {words[0].uses[0].marked: words[0]}  # the table to encode must not be empty
    for word in words:
        lines |= dict.fromkeys(entries.to_read(word, induced(word), made[word.word], linker), word)
    write_marked(((word, line) for line, word in lines.items()), out)
    (out / LINES).write_text(json.dumps([list(lines), {x.word: made[x.word] for x in words}]))


if __name__ == "__main__":
    stage.run(main)
