"""All, Any and Quorum are one rule: k of n."""

from fractions import Fraction
from math import ceil


def needed(mode: str | None, quorum: int | str | None, total: int) -> int:
    """A share is rounded up, and needs at least one, as any quorum does."""
    if isinstance(quorum, str):
        return max(1, ceil(total * Fraction(quorum.removesuffix("%")) / 100))
    return 1 if mode == "Any" else quorum or total


def verdict(need: int, completed: int, outstanding: int) -> bool | None:
    """True once enough members have completed, False once too few can, and None until then."""
    if completed >= need:
        return True
    return False if completed + outstanding < need else None


def score(mode: str | None, need: int, completed: int) -> str:
    """The prefix of a progress message, such as `Quorum 1/2: `. Empty for All."""
    return f"{mode} {completed}/{need}: " if mode in ("Any", "Quorum") else ""


def shortfall(mode: str | None, need: int, total: int, failed: int) -> str:
    """The prefix of a failure's message, such as `Quorum needs 2 of 3`. Empty for All."""
    if mode not in ("Any", "Quorum"):
        return ""
    return f"{mode} needs {need} of {total}" + (f" and {failed} failed: " if failed else "")
