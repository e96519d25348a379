"""Writes a notice and edits it as a reviewer asks. Serve it with `latchwork dev examples/review/worker.py`."""

from pydantic import BaseModel

import latchwork

worker = latchwork.Worker()


class Brief(BaseModel):
    title: str
    points: list[str]


class Draft(BaseModel):
    draft: str
    revision: int


class Changes(BaseModel):
    remove: list[str] = []
    """Lines that hold one of these, in any case, are dropped."""
    replace: dict[str, str] = {}


class Decision(BaseModel):
    data: Changes


class RejectedDraft(Draft):
    decision: Decision


@worker.handler
def write_draft(state: Brief) -> Draft:
    return Draft(draft="\n".join([f"# {state.title}", *(f"- {point}" for point in state.points)]), revision=1)


@worker.handler
def revise_draft(state: RejectedDraft) -> Draft:
    changes = state.decision.data
    unwanted = [phrase.casefold() for phrase in changes.remove]
    kept = [line for line in state.draft.splitlines() if not any(phrase in line.casefold() for phrase in unwanted)]
    draft = "\n".join(kept)
    for old, new in changes.replace.items():
        draft = draft.replace(old, new)
    return Draft(draft=draft, revision=state.revision + 1)
