"""The files of `--accept` and `--reject`, which have the last word. Case does not count in them."""

from pathlib import Path

from lexloom.lexicon.user_files import pairs_in, read_groups
from lexloom.pairs.relations import DECISION, SAME, Pair, Related
from lexloom.terminal.progress import warn
from lexloom.thesaurus.export.choice import Rules


def accept(rules: Rules, file: Path) -> Rules:
    """A pair that is there already keeps its spelling and its relation."""
    listed = [pair for group in read_groups(file) for pair in pairs_in(group)]
    spelling = {_lower(way): way for pair in (*listed, *rules) for way in (pair, pair[::-1])}
    added = {x if len(set(_lower(x))) == 1 else spelling[_lower(x)] for x in listed}
    # Both ways round, a narrower word becomes a synonym.
    kinds = {x: y.relation for x, y in rules.items() if y.relation in SAME or x[::-1] not in added}
    return rules | {x: Related(*x, kinds.get(x, "synonym"), 1.0, 1.0, DECISION) for x in added}


def reject(rules: Rules, file: Path) -> Rules:
    """Removes each pair both ways, and names the lines that remove nothing."""
    present = {frozenset(_lower(pair)) for pair in rules}
    groups: dict[frozenset[str], list[str]] = {}
    for group in read_groups(file):  # a Solr file has each pair twice
        groups.setdefault(frozenset(group), group)
    rejected: set[frozenset[str]] = set()
    for group in groups.values():
        if not (found := present & {frozenset(_lower(pair)) for pair in pairs_in(group)}):
            warn(f"{file}: '{', '.join(group)}' matches no pair of this export.")
        rejected |= found
    return {pair: rule for pair, rule in rules.items() if frozenset(_lower(pair)) not in rejected}


def _lower(pair: Pair) -> Pair:
    return pair[0].lower(), pair[1].lower()
