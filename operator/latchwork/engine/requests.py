"""Sends the requests of `model/family/steering.py` to children, and tells a child which of them apply to it."""

from dataclasses import replace

from latchwork.api.base import Json
from latchwork.api.names import GROUP_LABEL, GROUPS, PARENT_LABEL, WORKFLOWS
from latchwork.api.times import instant
from latchwork.engine.cluster_view import ClusterView
from latchwork.engine.effects import Effect, Patch
from latchwork.model.family import member_states
from latchwork.model.family.steering import Retry, Stop, retry_annotation, stop_annotation
from latchwork.model.snapshot import Snapshot

Effects = dict[str, Effect]


def annotate(target: Snapshot, purpose: str, annotations: Json) -> Effects:
    patch = Patch(target.key, target.uid, {"metadata": {"annotations": annotations}})
    return {f"{purpose}.{target.uid}.{target.steering.round}": patch}


def ask_to_stop(target: Snapshot, stop: Stop) -> Effects:
    """No effect once the target has been asked."""
    if target.cancel or target.steering.is_asked_to_stop:
        return {}
    return annotate(target, "stop", stop_annotation(replace(stop, round=target.steering.round, members="")))


def ask_to_retry(target: Snapshot, retry: Retry) -> Effects:
    stored_round = target.steering.round - target.steering.has_pending_retry
    # With the stored round in the effect's ID, a request that was made from an outdated cache is replaced.
    purpose = f"retry{retry.seq}.{stored_round}"
    return annotate(target, purpose, retry_annotation(replace(retry, round=stored_round)))


def comes_back(run: Snapshot, retried_at: float) -> bool:
    """Whether a retry of an ancestor brings this run back. It does so once, and only for what ended before it."""
    steering = run.steering
    if not (run.final and steering.can_resume) or run.cancel:
        return False
    if steering.retried_for and steering.retried_for.at == retried_at:
        return False
    return (steering.stopped.at if steering.stopped else instant(run.finished_at)) <= retried_at


def latest_end(parent: Snapshot, cluster: ClusterView) -> float:
    """The latest time that `comes_back` and a group's retry would compare, among a run's children and members."""
    children = _children_of(parent, cluster)
    members = [member for child in children if child.group for member in _children_of(child, cluster)]
    times = [0.0]
    for each in (*children, *members):
        stopped, finished_at = each.steering.stopped, each.finished_at
        times += (each.steering.skipped_at, stopped.at if stopped else 0, instant(finished_at) if finished_at else 0)
    return max(times)


def _children_of(maker: Snapshot, cluster: ClusterView) -> list[Snapshot]:
    return list(filter(None, map(cluster.get, cluster.children(maker.key.namespace, maker.id))))


def stop_for(child: Snapshot, round: int, own_retry_at: float, cluster: ClusterView) -> Stop | None:
    """The stop that applies to a run or to a whole group in this round, if any does.

    A create or a retry can land after its sender has finished stopping its children. So a child also reads its maker's
    checkpoint, and does not wait for an annotation that will never come.
    """
    for stop in child.steering.stops_in(round):
        if not stop.members:
            return stop
    inherited = _makers_stop(child, cluster) if child.origin.by else None
    if inherited is None or inherited.at < own_retry_at:
        return None
    # The cache may only be behind a retry of the maker.
    cluster.confirm([child.key.sibling(*maker_of(child))])
    return _makers_stop(child, cluster)


def maker_of(child: Snapshot) -> tuple[str, str]:
    labels = child.labels
    return (GROUPS, labels[GROUP_LABEL]) if GROUP_LABEL in labels else (WORKFLOWS, labels.get(PARENT_LABEL, ""))


def _makers_stop(child: Snapshot, cluster: ClusterView) -> Stop | None:
    maker = cluster.get(child.key.sibling(*maker_of(child)))
    if maker is None or maker.id != child.origin.by:
        return None
    steering = maker.steering
    if maker.group is None:
        return steering.abandoned.get(child.key.name) or (None if child.origin.is_spared else steering.stops_children)
    if steering.stopped or not steering.stop_requests:
        return steering.stopped
    index, size = maker.group.roster.index(child.key.name) or 0, maker.group.roster.size
    stops = steering.stops_in(steering.round)
    return next(
        (stop for stop in stops if not stop.members or index in member_states.from_ranges(stop.members, size)), None
    )
