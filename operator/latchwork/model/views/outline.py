"""A run's steps as clients show them: each with its phase and its needs, and a short list of those that are open."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from latchwork.api.base import Json
from latchwork.api.phases import Phase
from latchwork.api.status import MAX_HISTORY
from latchwork.model.checkpoint.frame import FINALLY, STEPS
from latchwork.model.definition.step_list import indices
from latchwork.model.views.stored_run import StepView, StoredRun

# How many open steps are shown, and how many of those may be the same step in different items.
MAX_OPEN_SHOWN, SAMPLES = 12, 3
# The phases of a step that the history no longer has, and of one that the run ended without.
FINISHED, UNKNOWN, NOT_STARTED = "Finished", "Unknown", "NotStarted"
_COUNTED_AS = {
    Phase.RUNNING.value: "running",
    Phase.DELAYED.value: "delayed",
    Phase.SUSPENDED.value: "suspended",
    Phase.WAITING_FOR_SIGNAL.value: "waiting for a signal",
    Phase.WAITING_FOR_RESOURCE.value: "waiting for a resource",
    Phase.WAITING_FOR_WORKFLOWS.value: "waiting for runs",
}


def sample(views: Sequence[StepView], limit: int | None = MAX_OPEN_SHOWN) -> tuple[list[StepView], dict[str, int]]:
    """Returns the open steps to show, in order, and counts of the rest. Waits and different steps get a place first."""
    if limit is None or len(views) <= limit:
        return list(views), {}
    seen, ranked = Counter[tuple[str, str]](), []
    for position, view in enumerate(views):
        seen[view.frame.path, view.phase] += 1
        if (repeats := seen[view.frame.path, view.phase]) <= SAMPLES:
            ranked.append((repeats, view.phase == Phase.RUNNING, position))
    chosen = {position for *_, position in sorted(ranked)[: max(limit, SAMPLES)]}
    rest = Counter(_COUNTED_AS.get(view.phase, view.phase) for at, view in enumerate(views) if at not in chosen)
    return [views[position] for position in sorted(chosen)], dict(rest)


@dataclass(frozen=True)
class OutlineStep:
    """One step of the run's own list."""

    index: int
    label: str
    phase: str
    needs: list[int]
    # The length of the longest chain of needs that leads to it. No step needs another of the same depth.
    depth: int
    # The step while it is open, or its entry in the history once it is over.
    view: StepView | None
    entry: Json | None
    # The innermost open steps of its block or items.
    inside: list[StepView]


def outline(run: StoredRun) -> list[OutlineStep]:
    """Returns the steps in list order, or none if the run is a plain list of steps."""
    if not run.plan or ((steps := run.plan.lists[STEPS]).is_chain and not run.plan.definition.blocks):
        return []
    views = run.open_steps
    by_path = {view.frame.path: view for view in views if not view.frame.parent}
    labels = Counter(step.label for step in (*steps.steps, *run.plan.finally_steps))
    # The history names a step only by its label.
    entries = {entry["step"]: entry for entry in run.record.history if labels[entry["step"]] == 1}
    found: list[OutlineStep] = []
    for index, step in enumerate(steps.steps):
        view, needs = by_path.get(steps.path(index)), list(indices(steps.needs[index]))
        entry = None if view else entries.get(step.label)
        phase = view.phase if view else _phase_when_closed(run, index, entry, labels[step.label] == 1)
        if phase == UNKNOWN and any(later.label in entries for later in steps.descendants(index)):
            phase = FINISHED
        elif phase == UNKNOWN and any(found[each].phase in (Phase.CANCELLED, NOT_STARTED) for each in needs):
            phase = NOT_STARTED
        entry = entry if entry and entry["outcome"] == phase else None
        inside = [
            each
            for each in views
            if view and each.is_innermost and each.frame.parent and each.outermost == view.frame.seq
        ]
        depth = max((found[each].depth + 1 for each in needs), default=0)
        found.append(OutlineStep(index, step.label, str(phase), needs, depth, view, entry, inside))
    return found


def _phase_when_closed(run: StoredRun, index: int, entry: Json | None, is_unique: bool) -> str:
    record = run.record
    if not run.snapshot.final and record.section == STEPS and not run.has_finished(index):
        given_up = (frame.halted for frame in record.frames if not frame.parent and frame.index == index)
        return next(given_up, Phase.PENDING)
    if entry:
        return str(entry["outcome"])
    if failed := [frame.halted for frame in record.failed_frames if frame.path == f"{STEPS}/{index}" and frame.halted]:
        return failed[0]
    # A run that has ended for good keeps only a count of its finished steps.
    is_exact = (record.resume and not record.resume.outcome) or not (run.snapshot.final or record.section == FINALLY)
    if is_exact or (run.plan and run.scope.done == run.plan.lists[STEPS].everything):
        return FINISHED if run.has_finished(index) else NOT_STARTED
    # A fork's history lacks the steps that it took over.
    return NOT_STARTED if is_unique and len(record.history) < MAX_HISTORY and not run.is_fork else UNKNOWN
