"""Sample each word's uses in both periods."""

from pathlib import Path

from lexloom.cache import stage
from lexloom.change.contextual import sampling
from lexloom.change.contextual.respelling import respelt
from lexloom.change.contextual.uses import at_places, write_uses
from lexloom.change.ranking.candidates import ranked, read_candidates
from lexloom.change.ranking.measures import read_measures
from lexloom.lexicon.languages import is_written_in
from lexloom.terminal.progress import notice


def main(
    out: Path,
    periods: list[Path],
    candidates: Path,
    screen: Path | None = None,  # the ranking whose first words to take
    *,
    maximum: int,
    side: int,
    most_words: int | None = None,
    seed: int = 0,
    by: str | None = None,
    language: str | None = None,  # take no uses unless they are of this
    respell_in: str | None = None,  # the language, if the model is to read the later spellings
) -> stage.Facts:
    words = ranked(read_candidates(candidates))
    if not words[0].target:
        order = {word: n for n, word in enumerate(read_measures(screen))} if screen else {}
        words.sort(key=lambda word: (order.get(word.word, len(order)), -word.evidence))
        words = words[:most_words]
    drawn = sampling.draw(periods, {x.lemma for x in words}, maximum, seed, by)
    uses = [use for n in (0, 1) for use in at_places(periods[n], n + 1, words, drawn[n], side)]
    if language and not is_written_in(language, [use.text for use in uses]):
        notice(f"The text is not in the language '{language}', so no senses are sought in it.")
        uses = []
    elif by:
        notice(f"To encode: {len(uses):,} uses of {len(words):,} words, {by} by {by}.")
    write_uses(uses, out, respelt(uses, respell_in) if respell_in else ())
    return {"occurrences": len(uses)}


if __name__ == "__main__":
    stage.run(main)
