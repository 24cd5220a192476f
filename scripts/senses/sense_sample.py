"""Choose the words to describe, draw their uses, and count their collocates."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter
from pathlib import Path

from lexloom.cache import stage
from lexloom.dictionary.linking import Linker
from lexloom.dictionary.opening import NONE
from lexloom.files.errors import LexloomError
from lexloom.lexicon.user_files import read_word_list
from lexloom.lexicon.wordnet_source import stored
from lexloom.senses.sampling import choice, keywords
from lexloom.senses.sampling.drawing import Drawing, draw
from lexloom.senses.sampling.sample import write_sample
from lexloom.senses.sampling.source import open_source
from lexloom.terminal.progress import notice
from lexloom.vocabulary.table import Entry, read_vocabulary


def main(
    out: Path,
    sentences: list[Path],
    counts: list[Path],
    vocabulary: Path,
    wordnet: Path | None = None,
    *,
    language: str = "en",
    dictionary: str = NONE,
    fitted: str,
    choose: str = "commonest",
    reference: str | None = None,
    words: str | None = None,
    size: int = 500,
    uses: int = 50,
    fewest: int = 10,
    lengths: Sequence[int] = (5, 40),
    background: int = 2000,
    seed: int = 0,
) -> stage.Facts:
    database = stored(wordnet) if wordnet else None
    source = open_source(counts, sentences, language, dictionary, database)
    text, entries = source.text, read_vocabulary(vocabulary)
    rank: Callable[[Entry], float] = attrgetter("frequency")
    if choose == "keywords":
        usual = keywords.from_file(Path(reference)) if reference else keywords.general(language)
        rank = partial(keywords.keyness, tokens=text.tokens, reference=usual)
    listed = choice.listed(read_word_list(Path(words)), entries, text, fewest) if words else {}
    wanted = filter(None, listed.values()) if words else choice.first(entries, size, fewest, rank)
    chosen = {entry.word: entry for entry in wanted}
    taken = {x.lemma or x.word for x in chosen.values()}
    others = [
        x for x in entries if x.uses and x.word not in chosen and (x.lemma or x.word) not in taken
    ]
    described = [chosen[word] for word in sorted(chosen)]
    sample = draw(source, described, Drawing(uses, lengths, seed), others, background)
    found = {word.word for word in sample if word.described}
    if not found:
        raise LexloomError(f"No word of {words or 'the vocabulary'} occurs in the corpus.")
    if missing := [typed for typed, x in listed.items() if not (x and x.word in found)]:
        notice(f"Listed, but not in the corpus: {', '.join(missing)}")
    write_sample(sample, out, Linker(language, fitted))
    texts = {use.text for word in sample for use in word.uses}
    notice(f"To encode: {len(texts):,} sentences, for the senses of {len(found):,} words.")
    return {"missing": missing}


if __name__ == "__main__":
    stage.run(main)
