"""Whether a word has changed, is stable or cannot be told, and why."""

import numpy as np

from lexloom.change.contextual.sense_shift import SENSE, Shift, sides
from lexloom.change.contextual.sense_story import Row
from lexloom.change.ranking.chance import CHANGED_ABOVE, has_too_few, is_close
from lexloom.change.ranking.measures import TOO_FEW, Measure
from lexloom.change.tables import GAINED

_NOTICEABLE = 0.2  # a shift of share that deserves a word


def decide(shift: Shift, senses: list[Row], chance: float) -> Measure:
    """A verdict that the word's own senses speak against is unsure."""
    changed, moving = chance > CHANGED_ABOVE, {x["kind"] for x in senses if x["change"]}
    reason = _reason(shift, senses, changed)
    is_belied = (bool(moving) and SENSE not in moving) if changed else SENSE in moving
    if is_few := has_too_few(changed, int(sides(shift.senses, shift.later).sum(0).min())):
        reason = f"{TOO_FEW}; {reason}" if moving else TOO_FEW
    unsure = is_few or is_belied or is_close(chance)
    return Measure(shift.evidence.score, None, changed, chance, reason, unsure)


def _reason(shift: Shift, senses: list[Row], changed: bool) -> str:
    table = sides(shift.senses, shift.later)
    before, after = (table / table.sum(0)).T

    def moved(n: int) -> str:
        lacks = ", not in the dictionary" * bool(senses[n]["unlisted"])
        return f"'{senses[n]['label']}' ({before[n]:.0%} to {after[n]:.0%}{lacks})"

    def event(n: int) -> str:
        change, kind, dated = (senses[n][x] for x in ("change", "kind", "dated"))
        end, elsewhere = ("first", before[n]) if change == GAINED else ("last", after[n])
        when = f", {end} seen in {dated[0]['date'][:4]}" if dated and not elsewhere else ""
        return f"{change} {'' if kind == SENSE else f'the {kind} '}{moved(n)}{when}"

    order = sorted(
        range(len(senses)), key=lambda n: (shift.kinds[n] != SENSE, -abs(after - before)[n])
    )
    moving = [n for n in order if senses[n]["change"]]
    if moving:
        told = list({senses[n]["change"]: n for n in reversed(moving)}.values())
        told = [n for n in told if shift.kinds[n] in (SENSE, shift.kinds[moving[0]])]
        told.sort(key=lambda n: senses[n]["change"] != GAINED)
        more = len(moving) - len(told)
        return "; ".join(map(event, told)) + f"; and {more} more" * bool(more)
    most = int(np.abs(after - before).argmax())
    if abs(after[most] - before[most]) >= _NOTICEABLE:
        return f"the shares moved, as of {moved(most)}"
    if changed:
        return "its uses differ by period, but form no group that could be named"
    return "one sense throughout" if len(senses) == 1 else "no sense was seen to come or go"
