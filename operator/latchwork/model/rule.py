"""All, Any and Quorum are one rule: k of n."""


def needed(mode: str | None, quorum: int | None, total: int) -> int:
    return 1 if mode == "Any" else quorum or total


def verdict(need: int, completed: int, outstanding: int) -> bool | None:
    """True once it is met, False once it cannot be, and None while it is open."""
    if completed >= need:
        return True
    return False if completed + outstanding < need else None


def score(mode: str | None, need: int, completed: int) -> str:
    """How a message begins."""
    return f"{mode} {completed}/{need}: " if mode in ("Any", "Quorum") else ""


def shortfall(mode: str | None, need: int, total: int, failed: int) -> str:
    """How a failure's message begins."""
    if mode not in ("Any", "Quorum"):
        return ""
    return f"{mode} needs {need} of {total}" + (f" and {failed} failed: " if failed else "")
