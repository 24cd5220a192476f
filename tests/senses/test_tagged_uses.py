"""SemCor's uses are joined to the WordNet at hand, whose offsets may not be Princeton's."""

import json

import pyarrow.parquet as pq
import pytest

from lexloom import LexloomError
from lexloom.lexicon.wordnet_import import Reader
from lexloom.sense_space.training.examples import USES, write_examples

LICENCE = "  1 WordNet 3.0 Copyright 2006 by Princeton University.\n"
OFFSET = len(LICENCE)
MOVED = OFFSET + 18  # as most of Debian's verbs are


@pytest.fixture
def join(tmp_path):
    """In a WordNet of one noun and one verb, of which the verb has moved."""
    for pos in ("noun", "verb", "adj", "adv"):
        for name in (f"data.{pos}", f"index.{pos}", f"{pos}.exc"):
            (tmp_path / name).write_text("")
    (tmp_path / "index.noun").write_text(f"dog n 1 0 1 0 {OFFSET:08}\n")
    (tmp_path / "data.noun").write_text(f"{LICENCE}{OFFSET:08} 05 n 01 dog 0 000 | a pet\n")
    (tmp_path / "index.verb").write_text(f"bark v 1 0 1 0 {MOVED:08}\n")
    verb = f"{MOVED:08} 32 v 01 bark 0 000 01 + 01 00 | make a dog's sound\n"
    (tmp_path / "data.verb").write_text(f"{LICENCE}{' ' * 16}2\n{verb}")

    def join(noun, verb):
        uses = [
            {"start": 0, "end": 4, "lemma": "dog", "pos": "n", "synset": noun},
            {"start": 5, "end": 9, "lemma": "bark", "pos": "v", "synset": verb},
        ]
        (semcor := tmp_path / "uses.jsonl").write_text(
            json.dumps({"text": "Dogs bark.", "uses": uses})
        )
        write_examples(Reader(tmp_path), semcor, tmp_path, from_wordnet=False)
        return pq.read_table(tmp_path / USES)["lemma"].to_pylist()

    return join


def test_offsets_of_another_copy_are_refused(join):
    with pytest.raises(LexloomError, match=rf"1 of 2 uses .* v{OFFSET} for 'bark'\. Debian"):
        join(OFFSET, OFFSET)


@pytest.mark.parametrize("senses", [("dog%1:05:00::", "bark%2:32:00::"), (OFFSET, f"{MOVED:08}")])
def test_sense_keys_and_this_copys_offsets_are_joined(join, senses):
    assert join(*senses) == ["dog", "bark"]
