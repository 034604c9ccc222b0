"""What the package raises and warns with. All are plain Python, so they cross between processes."""

from collections.abc import Iterable


class InputError(ValueError):
    """Bad data or options. The message names the place, the cause and the fix."""


class NoticeWarning(UserWarning):
    """Something about the data that did not stop the work, such as a label with no positives."""


def suggestion(typed: str, known: Iterable[str]) -> str:
    """Return a sentence with the nearest known name, for the end of a message, if one is near."""
    from difflib import get_close_matches

    nearest = get_close_matches(typed, list(known), n=1, cutoff=0.75)
    return f" Did you mean '{nearest[0]}'?" if nearest else ""
