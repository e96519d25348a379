"""Sends the requests of `control.py` to children, and tells a child which of them apply to it."""

from dataclasses import replace

from latchwork.api.base import Json
from latchwork.api.names import GROUP_LABEL, GROUPS, PARENT_LABEL, WORKFLOWS
from latchwork.api.times import instant
from latchwork.engine.cluster_view import World
from latchwork.engine.effects import Effect, Patch
from latchwork.model import member_states
from latchwork.model.snapshot import Seen
from latchwork.model.steering import Retry, Stop, retry_annotation, stop_annotation

Effects = dict[str, Effect]


def annotate(target: Seen, purpose: str, annotations: Json) -> Effects:
    patch = Patch(target.key, target.uid, {"metadata": {"annotations": annotations}})
    return {f"{purpose}.{target.uid}.{target.control.round}": patch}


def ask_to_stop(target: Seen, stop: Stop) -> Effects:
    """No effect once the target has been asked."""
    if target.cancel or target.control.is_asked_to_stop:
        return {}
    return annotate(target, "stop", stop_annotation(replace(stop, round=target.control.round, members="")))


def ask_to_retry(target: Seen, retry: Retry) -> Effects:
    stored_round = target.control.round - target.control.has_pending_retry
    return annotate(target, f"retry{retry.seq}", retry_annotation(replace(retry, round=stored_round)))


def comes_back(run: Seen, retried_at: float) -> bool:
    """Whether a retry of an ancestor brings this run back. It does so once, and only for what ended before it."""
    control = run.control
    if not (run.final and control.can_resume) or run.cancel:
        return False
    if control.retried_for and control.retried_for.at == retried_at:
        return False
    return (control.stopped.at if control.stopped else instant(run.finished_at)) <= retried_at


def stop_for(child: Seen, round: int, own_retry_at: float, world: World) -> Stop | None:
    """The stop that applies to a run or to a whole group in this round, if any does.

    A create or a retry can land after its sender has finished stopping its children. So a child also reads its maker's
    checkpoint, and does not wait for an annotation that will never come.
    """
    for stop in child.control.stops_in(round):
        if not stop.members:
            return stop
    inherited = _makers_stop(child, world) if child.origin.by else None
    if inherited is None or inherited.at < own_retry_at:
        return None
    # The cache may only be behind a retry of the maker.
    world.confirm([child.key.sibling(*_maker_of(child))])
    return _makers_stop(child, world)


def _maker_of(child: Seen) -> tuple[str, str]:
    labels = child.labels
    return (GROUPS, labels[GROUP_LABEL]) if GROUP_LABEL in labels else (WORKFLOWS, labels.get(PARENT_LABEL, ""))


def _makers_stop(child: Seen, world: World) -> Stop | None:
    maker = world.see(child.key.sibling(*_maker_of(child)))
    if maker is None or maker.id != child.origin.by:
        return None
    control = maker.control
    if maker.group is None:
        return control.abandoned.get(child.key.name) or (None if child.origin.is_spared else control.stops_children)
    if control.stopped or not control.stop_requests:
        return control.stopped
    index, size = maker.group.roster.index(child.key.name) or 0, maker.group.roster.size
    stops = control.stops_in(control.round)
    return next(
        (stop for stop in stops if not stop.members or index in member_states.from_ranges(stop.members, size)), None
    )
