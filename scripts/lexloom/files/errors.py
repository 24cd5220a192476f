"""The error that users are meant to read."""

from collections.abc import Iterable
from difflib import get_close_matches


class LexloomError(Exception):
    """Bad input or settings. The message names the cause and the mend."""


def check_top(top: int, what: str) -> None:
    if top < 1:
        raise LexloomError(f"Ask for at least one {what}, not {top}.")


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence that points from a misspelt name to the right one, or to all of them."""
    choices = sorted(known)
    if close := get_close_matches(name, choices, n=1):
        return f"Did you mean '{close[0]}'?"
    return f"Choose from: {', '.join(choices)}."
