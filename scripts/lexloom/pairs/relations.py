"""The relations, and their table. Its rows are those of `neighbours.parquet`, in the same order."""

from typing import NamedTuple

import pyarrow as pa

FILE = "relations.parquet"
GROUPS, WEIGHTS = "groups.json", "weights.safetensors"  # the input and the result of training
SAME = ("synonym", "variant", "abbreviation")
RELATIONS = (*SAME, "broader", "narrower", "sibling", "opposite", "derived", "related")
# What the model tells apart. Spelling and definitions give the other two.
CLASSES = ("synonym", *RELATIONS[len(SAME) :])
DEFINITION = "definition"  # the source of an abbreviation that the corpus defines
DECISION = "decision"  # the source of what a user has said
DECISIONS_SETTING = "thesaurus.decisions"  # one file serves every branch that has pairs
CONFIDENT = 0.7  # what exports ask for, unless told otherwise
SCHEMA = pa.schema(
    {
        "word": pa.string(),
        "neighbour": pa.string(),
        "relation": pa.string(),
        "confidence": pa.float32(),
        "relation_confidence": pa.float32(),
        "source": pa.string(),
    }
)
Pair = tuple[str, str]


class Related(NamedTuple):
    word: str
    neighbour: str
    relation: str  # what the neighbour is to the word
    confidence: float  # the chance that the two mean the same
    relation_confidence: float  # the chance that `relation` is right
    source: str  # model, inflection, spelling, definition, wordnet or decision

    def turned(self) -> "Related":
        return Related(self.neighbour, self.word, converse(self.relation), *self[3:])


def ordered(word: str, neighbour: str) -> Pair:
    return (neighbour, word) if neighbour < word else (word, neighbour)


def converse(relation: str) -> str:
    """What the word is to the neighbour."""
    return {"broader": "narrower", "narrower": "broader"}.get(relation, relation)


CONVERSE = [CLASSES.index(converse(name)) for name in CLASSES]
