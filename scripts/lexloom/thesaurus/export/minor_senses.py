"""A search engine cannot tell senses apart, so a pair must hold for most of a word's uses."""

from collections.abc import Callable

from lexloom.files import artifacts
from lexloom.pairs.relations import DECISION, Pair, ordered
from lexloom.published.branch import PublishedBranch
from lexloom.sense_space import inventory
from lexloom.thesaurus.export.choice import Rules
from lexloom.thesaurus.published import Published


def held_back(rules: Rules, run: Published, say: Callable[[str], None]) -> set[Pair]:
    """The pairs that do not, by the senses in the same results folder. Accepted ones stay."""
    if not (artifacts.current(run.folder.parent / "senses") / artifacts.META).exists():
        return set()
    found = PublishedBranch(run.folder.parent, "senses", "run of senses", "lexloom run senses")
    theirs, ours = found.meta["settings"], run.meta["settings"]
    if theirs["senses"]["data"] or theirs["corpus"] != ours["corpus"]:
        say("The senses in this folder are of other text, and were not used.")
        return set()
    table = found.table(f"{found.choose_method(None)}/{inventory.FILE}")
    senses, held = inventory.Inventory.from_table(table), set[Pair]()
    for pair, rule in sorted(rules.items()):
        if rule.source == DECISION or rule.relation in ("variant", "abbreviation"):
            continue
        # A narrower word need only fit some uses of the broader one.
        for word, other in (pair[::-1], pair)[: 1 if rule.relation == "narrower" else 2]:
            if ordered(*pair) not in held and (share := senses.minor_share(word, other)):
                say(f"Held back '{word}, {other}': true of {share:.0%} of the uses of '{word}'.")
                held.add(ordered(*pair))
    if held:
        say("To keep such a pair, accept it, or give --minor-senses.")
    return held
