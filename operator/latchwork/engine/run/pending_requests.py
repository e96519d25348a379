"""Sends what a wait that is over still has to tell the runs and groups that its run started."""

from dataclasses import replace

from latchwork.api.names import MET_ANNOTATION
from latchwork.engine import requests
from latchwork.engine.run.context import RunContext
from latchwork.model.checkpoint.record import PendingRequest
from latchwork.model.family.steering import stop_annotation
from latchwork.model.snapshot import Snapshot


def add(run: RunContext, request: PendingRequest) -> None:
    run.record.pending_requests = (*run.record.pending_requests, request)


def send(run: RunContext) -> None:
    """Lists a patch for each request that its target does not show yet, and forgets the others."""
    record, unsent = run.record, []
    for request in record.pending_requests:
        target = run.observe(run.key.sibling(request.kind, request.name))
        if target and target.origin.parent == record.id and (annotations := _missing_annotations(request, target)):
            unsent.append(request)
            run.decision.effects |= requests.annotate(target, f"request{request.seq}", annotations)
    if len(unsent) < len(record.pending_requests):
        record.pending_requests = tuple(unsent)


def _missing_annotations(request: PendingRequest, target: Snapshot) -> dict[str, str]:
    steering, annotations = target.steering, {}
    if request.is_met and not steering.is_met:
        annotations[MET_ANNOTATION] = "true"
    if request.stop and not (target.cancel or steering.is_asked_to_stop or (target.final and not target.group)):
        stop = replace(request.stop, round=steering.round)
        if stop not in steering.stop_requests:
            annotations |= stop_annotation(stop, request.seq)
    return annotations
