"""How a row's labels are shown."""

from collections import Counter
from collections.abc import Mapping, Sequence


def distinct_names(preferred: Mapping[str, str]) -> dict[str, str]:
    """Return the name to show for each tag. Where several share one, the tag follows it."""
    counts = Counter(preferred.values())
    return {
        tag: name if counts[name] == 1 or name == tag else f"{name} ({tag})"
        for tag, name in preferred.items()
    }


def without_ancestors(tags: Sequence[str], parents: Mapping[str, Sequence[str]]) -> list[str]:
    """Return the tags that have none of the others below them."""
    above: set[str] = set()
    waiting = list(tags)
    while waiting:
        new = set(parents.get(waiting.pop(), ())) - above
        above |= new
        waiting += new
    return [tag for tag in tags if tag not in above]
