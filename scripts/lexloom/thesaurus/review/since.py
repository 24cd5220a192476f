"""The part of a review that a refresh has made new."""

from lexloom.files.errors import LexloomError
from lexloom.thesaurus.decisions_file import Sheet, ordered
from lexloom.thesaurus.diff.command import moved_pairs
from lexloom.thesaurus.published import Published
from lexloom.thesaurus.relations.table import Related
from lexloom.thesaurus.review.doubts import doubtful_pairs


def moved_since(old: Published, run: Published, method: str, pairs: list[Related]) -> list[Related]:
    """Those of `pairs` that `diff` lists, and those that were not in doubt before."""
    earlier = old.choose_method(method if method in old.methods else None)
    if not old.has_relations(earlier):
        raise LexloomError(f"--since needs relations, and '{old.folder / earlier}' has none.")
    asked = {ordered(*row[:2]) for row in doubtful_pairs(old, earlier, Sheet())}
    asked -= moved_pairs((old, earlier), (run, method))
    return [row for row in pairs if ordered(*row[:2]) not in asked]
